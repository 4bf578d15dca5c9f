// A model can go by a result in silence, as when it taps "Accept" because a tool returned true. So what a route does not
// name of a result is a premise of that route, and has to be the same on a replay.
import { digestOf } from '../../core/digest.js';
import { STAND_IN } from '../../core/stand-in.js';
import { openResults, placeholdersIn, timeOf, valueOf, type Wording } from '../../core/vars.js';
import type { Premise, Route } from '../../flows/flow.js';
import { defined } from '../../flows/syntax.js';
import type { Job } from '../job.js';
import { rootOf } from '../memory.js';
import { lastResultName } from './tool.js';

/** The vars that a replay of the route goes by. */
export function varsOf({ steps, proof, read }: Route): string[] {
  return placeholdersIn(JSON.stringify([steps.map(({ action, effect }) => [action, effect]), proof, read]));
}

function namesIn(result: string, { results = {} }: Wording): string[] {
  return Object.keys(results).filter((name) => rootOf(name) === result);
}

/** A private value is left out, since its stand-in tells a model nothing and may differ on each run. */
function digestOfValues(names: string[], { results = {} }: Wording): string | undefined {
  const values = names.toSorted().map((name) => [name, results[name]?.replace(STAND_IN, '[private]')]);
  return names.length ? digestOf(JSON.stringify(values)) : undefined;
}

function premiseOf(result: string, used: string[], { goal, wording }: Job): Premise {
  const open = new Set(openResults(wording).map(([name]) => name));
  const isTimeOfUsed = (name: string) =>
    valueOf(name, wording)?.kind === 'time' && used.some((day) => timeOf(day) === name);
  // A boolean is there to be chosen by, wherever else it goes.
  const mayVary = (name: string) =>
    !open.has(name) || isTimeOfUsed(name) || (used.includes(name) && typeof goal.vars[name] !== 'boolean');
  const names = namesIn(result, wording);
  const fixed = names.filter((name) => !mayVary(name));
  return defined({ varies: names.filter(mayVary), rest: digestOfValues(fixed, wording) });
}

/** The route, with each call's premise as it is today. */
export function withPremises(route: Route, job: Job): Route {
  const used = varsOf(route);
  const calls: string[] = [];
  const steps = route.steps.map((step) => {
    if (step.action.do !== 'call') return step;
    calls.push(step.action.tool);
    return { ...step, result: premiseOf(lastResultName(calls), used, job) };
  });
  return { ...route, steps };
}

/** How today's result differs from the one that the route was made for. Undefined if it does not. */
export function departureFrom({ varies, rest }: Premise, result: string, wording: Wording): string | undefined {
  const names = namesIn(result, wording);
  const missing = varies.find((name) => !names.includes(name));
  if (missing) return `no {{${missing}}}`;
  const fixed = names.filter((name) => !varies.includes(name));
  if (digestOfValues(fixed, wording) === rest) return undefined;
  const listed = fixed.map((name) => `{{${name}}}`).join(', ');
  if (fixed.length === 0) return 'less than it returned then';
  return rest ? `a change in ${listed}` : `${listed}, which it did not return then`;
}
