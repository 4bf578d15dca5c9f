import type { Worded } from '../../agent/companion/companion.js';
import { freeName } from '../../agent/companion/names.js';
import { placeholdersIn, type Vars } from '../../core/vars.js';
import { varNameOf } from '../../tasks/workflow/step.js';
import type { Definition, PlannedStep } from './plan.js';

/** A workflow with the vars of its run. */
export interface Stocked {
  definition: Definition;
  vars: Vars;
}

/**
 * The workflow in which a step has the goal that it has grown to. A var that came with the new words is that step's
 * alone, so where its name is in use the run has it under another: two phones may each be given a {{password}}.
 */
export function withGoal({ definition, vars }: Stocked, name: string, goal: Worded): Stocked {
  const all = { ...vars };
  const inUse = definition.steps.flatMap((step) => [
    varNameOf(step.name),
    step.outputVariable,
    ...placeholdersIn(step.goal),
  ]);
  const grown = (step: PlannedStep): PlannedStep => {
    const known = placeholdersIn(step.goal);
    const aliases = { ...step.vars };
    for (const added of placeholdersIn(goal.sentence).filter((each) => !known.includes(each))) {
      const value = goal.vars[added];
      if (value === undefined || value === vars[added]) continue;
      const free = freeName(added, (each) => Object.hasOwn(all, each) || inUse.includes(each));
      all[free] = value;
      if (free !== added) aliases[added] = `{{${free}}}`;
    }
    return { ...step, goal: goal.sentence, ...(Object.keys(aliases).length > 0 && { vars: aliases }) };
  };
  const steps = definition.steps.map((step) => (step.name === name ? grown(step) : step));
  return { definition: { ...definition, steps }, vars: all };
}
