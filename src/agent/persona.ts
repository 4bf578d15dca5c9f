import type { Vars } from '../core/vars.js';
import type { Goal } from './goal.js';

/** What sets a named agent apart from the others of its test. */
export interface Persona {
  name: string;
  profile?: string;
  vars?: Vars;
  instructions?: string;
}

/** Its vars replace those of the option, and so give way to a kept output and to a goal's own. */
export function withVarsOf<Around extends { vars: Vars }>(persona: Persona | undefined, around: Around): Around {
  return persona?.vars ? { ...around, vars: { ...around.vars, ...persona.vars } } : around;
}

/** A goal's own profile wins, and its instructions follow the agent's. */
export function asPersona(persona: Persona | undefined, goal: Goal): Goal {
  if (!persona) return goal;
  const { profile = persona.profile, instructions: own } = goal.options;
  const instructions = [persona.instructions, own].filter(Boolean).join('\n') || undefined;
  return { ...goal, options: { ...goal.options, profile, instructions } };
}
