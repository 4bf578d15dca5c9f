// A plan and its result, as a person reads them.
import { count } from '../../core/text.js';
import { placeholdersIn, spoken, wordingOf } from '../../core/vars.js';
import { yaml } from '../../flows/store/source.js';
import { WORKFLOW_VERSION } from '../../tasks/workflow/schema.js';
import type { Card } from '../shapes.js';
import { phoneOf, phonesAtWork, type Plan, type PlannedStep } from './plan.js';

type PlanCard = Pick<Extract<Card, { kind: 'plan' }>, 'kind' | 'text' | 'steps' | 'yaml'>;
type Mask = (text: string) => string;

/** The vars that come from outside are only named, since a file holds no secret. */
function fileOf(plan: Plan): string {
  const { name, steps } = plan.definition;
  const outputs = steps.map(({ outputVariable }) => outputVariable);
  const used = placeholdersIn(steps.map(({ goal }) => goal).join('\n')).filter((each) => !outputs.includes(each));
  const given = used.filter((each) => Object.hasOwn(plan.vars, each));
  const needs = used.filter((each) => !given.includes(each));
  const devices = new Set([undefined, ...steps.map(({ agent }) => agent)]).size;
  return yaml().stringify(
    {
      version: WORKFLOW_VERSION,
      name,
      tags: [`@devices:${devices}`],
      ...(given.length > 0 && { vars: Object.fromEntries(given.map((each) => [each, plan.vars[each]])) }),
      ...(needs.length > 0 && { needs }),
      steps,
    },
    { lineWidth: 0, singleQuote: true },
  );
}

/** `fault` is why it is not changed as was asked. */
export function cardOf(plan: Plan, mask: Mask, fault?: string): PlanCard {
  const steps = plan.definition.steps.map(({ agent, goal, output, outputVariable }) => ({
    phone: phoneOf(agent, plan.phones),
    goal: mask(spoken(wordingOf(goal, plan.vars))),
    gives: outputVariable && mask(`{{${outputVariable}}}: ${output}`),
  }));
  const size = `${count(steps.length, 'step')} on ${count(phonesAtWork(plan).length, 'phone')}`;
  const unchanged = fault === undefined ? '' : `\nThe change was not made, so this is the earlier plan. ${fault}`;
  return { kind: 'plan', text: mask(`${plan.definition.name}: ${size}.${unchanged}`), steps, yaml: mask(fileOf(plan)) };
}

/** A line for each value that a step was to give. Where there is none, what proved the last step. */
export function answerOf({ definition: { steps }, phones }: Plan, outputs: Readonly<Record<string, unknown>>): string {
  const giving = steps.filter(({ outputVariable }) => outputVariable);
  const lineOf = ({ name, agent, outputVariable }: PlannedStep) => {
    const phone = phoneOf(agent, phones);
    return `${outputVariable ? `${outputVariable} (${phone})` : phone}: ${String(outputs[name])}`;
  };
  return (giving.length ? giving : steps.slice(-1)).map(lineOf).join('\n');
}
