// Which steps of a list wait for which.
import { flatten, isPartOf, usesOf, type Step } from './step.js';

type PhoneOf = (agent: string | undefined) => unknown;

/** What a step touches, with the steps within it. */
interface Footprint {
  step: Step;
  names: string[];
  dependsOn: string[];
  phones: unknown[];
  uses: string[];
  sets: string[];
  /** It may bear on any other step, so nothing runs beside it. */
  isAlone: boolean;
}

export interface Turn {
  step: Step;
  /** All of them are earlier in the plan. */
  after: Step[];
}

function footprintOf(step: Step, phoneOf: PhoneOf): Footprint {
  const all = flatten([step]);
  const names = all.flatMap(({ name }) => name ?? []);
  const inner = all.slice(1).map(({ name }) => name);
  const working = all.filter(({ action }) => ['task', 'handler', 'expect'].includes(action.kind));
  const isLeaving = all.some(({ action }) => action.kind === 'goTo' && !inner.includes(action.target));
  return {
    step,
    names,
    dependsOn: all.flatMap(({ dependsOn }) => dependsOn).filter((name) => !names.includes(name)),
    phones: working.filter(({ action, agent }) => action.kind === 'task' || agent).map(({ agent }) => phoneOf(agent)),
    uses: all.flatMap((each) => Object.values(usesOf(each)).flat()),
    sets: all.flatMap(({ outputVariable }) => outputVariable ?? []),
    isAlone: isLeaving || working.some(({ action, agent }) => action.kind !== 'task' && agent === undefined),
  };
}

const dependsOn = (one: Footprint, other: Footprint) => one.dependsOn.some((name) => other.names.includes(name));

function clash(one: Footprint, other: Footprint): boolean {
  const feeds = ({ sets }: Footprint, reader: Footprint) =>
    sets.some((set) => [...reader.uses, ...reader.sets].some((name) => isPartOf(name, set)));
  const sharePhone = one.phones.some((phone) => other.phones.includes(phone));
  return one.isAlone || other.isAlone || sharePhone || feeds(one, other) || feeds(other, one);
}

/** Each of those that are left waits for another, so following them comes back to one. */
function cycleIn(left: Footprint[]): Step[] {
  const trail: Footprint[] = [];
  let next = left[0];
  while (next && !trail.includes(next)) {
    const waiting = next;
    trail.push(waiting);
    next = left.find((other) => dependsOn(waiting, other));
  }
  return trail.slice(next && trail.indexOf(next)).map(({ step }) => step);
}

/**
 * Steps that share a phone or a var keep their written order, unless `dependsOn` leaves no way to. No step waits for
 * a later one of the plan, so a run cannot deadlock. The steps of a `cycle`, and those behind it, get no turn.
 */
export function planOf(steps: readonly Step[], phoneOf: PhoneOf): { turns: Turn[]; cycle: Step[] } {
  const placed: Footprint[] = [];
  const left = steps.map((step) => footprintOf(step, phoneOf));
  const isFree = (one: Footprint) => !left.some((other) => dependsOn(one, other));
  const isDue = (one: Footprint, at: number) => isFree(one) && !left.slice(0, at).some((other) => clash(one, other));
  const turns: Turn[] = [];
  for (;;) {
    const next = left.find(isDue) ?? left.find(isFree);
    if (!next) return { turns, cycle: cycleIn(left) };
    const after = placed.filter((other) => dependsOn(next, other) || clash(next, other));
    turns.push({ step: next.step, after: after.map(({ step }) => step) });
    placed.push(...left.splice(left.indexOf(next), 1));
  }
}
