import { snapshot, type Json } from '../state/json.js';
import { comparisonOf, rowOf } from './criteria.js';
import type { Rules, SetupStep } from './definition.js';
import type { Draw } from './draw.js';
import { gather } from './gather.js';
import { patched, put, removed } from './patch.js';
import { calling, filled, slotOf } from './slots.js';

/** Undefined where no other value is known to be one that the app can hold. */
function otherThan(written: Json, draw: Draw): Json | undefined {
  const [name, value] = [slotOf(written), filled(written, draw.slots)];
  if (typeof value === 'boolean') return !value;
  const alternative = name === undefined ? undefined : draw.alternativeTo(name);
  if (alternative) return alternative.stored;
  return typeof value === 'number' ? value + 1 : undefined;
}

/** Makes false each criterion that holds, where it can. */
function inverted({ criteria = {} }: Rules, draw: Draw): Json {
  const { slots } = draw;
  return Object.entries(criteria).reduce((state, [path, criterion]) => {
    if (typeof criterion === 'function') return state;
    const { equals, near, within = 0, absent } = comparisonOf(criterion);
    const { matches } = gather(state, path, slots);
    if (absent === false) return removed(state, matches);
    if (!rowOf(path, criterion, { before: state, after: state, parameters: {}, slots }).passed) return state;
    return matches.reduce((next, { trail, value }) => {
      if (near !== undefined) return put(next, trail, Number(value) + 2 * within + 1);
      const other = equals === undefined ? undefined : otherThan(equals, draw);
      return other === undefined ? next : put(next, trail, other);
    }, state);
  }, draw.state);
}

export function stepsOf({ setup = [] }: Rules): SetupStep[] {
  return [setup].flat();
}

/** Takes the draw's state through the task's set-up. */
export function setUp(rules: Rules, draw: Draw): void {
  for (const step of stepsOf(rules)) {
    if (typeof step === 'function') {
      const copy = structuredClone(draw.state);
      calling('The set-up', () => step(copy, draw.parameters));
      draw.state = snapshot(copy, 'The state that set-up made');
    } else {
      draw.state = patched(draw.state, step, draw.slots);
      if (step.invert) draw.state = inverted(rules, draw);
    }
  }
}
