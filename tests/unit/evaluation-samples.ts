// Records of judged tasks, as the judge leaves them.
import { outcomeOf, progressOf } from '../../dist/core/verdict.js';
import { goal, record } from './summary-samples.js';

export const RIGHT = { field: 'cart[0].name', passed: true, expected: 'Blue Mug', actual: 'Blue Mug' };
export const WRONG = { field: 'cart[0].quantity', passed: false, expected: 2, actual: 1 };
export const LOST = { path: 'wishlist[id=7]', before: { id: 7, name: 'Teapot' } };

export function verdict(more = {}) {
  const sampled = { task: 'add-mugs', seed: 41, template: 'Add {{n}} mugs', parameters: { n: 2 } };
  const given = { ...sampled, labels: {}, claim: 'done' as const, rows: [RIGHT], sideEffects: [], ...more };
  return { ...given, progress: progressOf(given), outcome: outcomeOf(given) };
}

export function judged(more = {}, cost = 0.01) {
  const steps = [{ title: 'Tap button "Add"', action: 'tap', thought: 'It adds a mug.', effect: 'Cart (1) appeared' }];
  const usage = { calls: 2, inputTokens: 1200, outputTokens: 300, cost, steps: 4 };
  const own = { goal: 'Add 2 mugs', source: 'model', models: ['small'], modelTime: 400, steps, usage };
  return record([goal({ ...own, verdict: verdict(more) })]);
}
