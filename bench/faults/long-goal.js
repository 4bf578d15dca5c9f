// A program: node --expose-gc long-goal.js
//
// It records one goal of 400 steps, and prints how its requests and its memory grew, as JSON. The agent is the real one.
// The device and the model are objects in this process, so that nothing but the agent is weighed.
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Memory } from '../../dist/agent/memory.js';
import { GoalRunner } from '../../dist/agent/runner.js';
import { FlowBook } from '../../dist/flows/store/book.js';
import { ScreenMask } from '../../dist/screen/mask.js';

const STEPS = 400;
/** By then the history that a request shows has its full length. */
const WARM = 100;
const ROWS = 16;

let [page, skipped] = [0, 0];
/** @type {{ kind: string, length: number }[]} */
const requests = [];
/** @type {number[]} */
const heaps = [];

// The agent waits for each screen to stay still, which a clock that jumps at every look makes short.
const now = performance.now.bind(performance);
performance.now = () => now() + skipped;

/** @param {string} role @param {string} name @param {number} line @param {object[]} [children] */
function node(role, name, line, children) {
  const bounds = { x: 0, y: line * 40, width: 390, height: 40 };
  return { role, name, bounds, point: { x: 195, y: bounds.y + 20 }, children };
}

/** A page of 69 elements, with a new toast. */
function look() {
  skipped += 500;
  const rows = Array.from({ length: ROWS }, (_, at) => {
    const cells = [`Article ${page * ROWS + at}`, `$${page + at}.00`, 'In stock'];
    return node(
      'row',
      '',
      at + 2,
      cells.map((text) => node('text', text, at + 2)),
    );
  });
  const toast = node('toast', `Saved draft ${page}`, 19, [node('button', 'Undo', 19)]);
  const nodes = [node('heading', `Page ${page}`, 0), node('button', 'Next', 1), node('list', '', 2, rows), toast];
  return { size: { width: 390, height: 844 }, nodes };
}

function weigh() {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  heaps.push(heapUsed + arrayBuffers);
}

/** @param {import('../../dist/model/model.js').ModelRequest} request */
async function ask({ schema, system, text }) {
  requests.push({ kind: schema.name, length: system.length + text.length });
  const isVerdict = schema.name === 'verdict';
  if (isVerdict || page === WARM) weigh();
  const actions = [{ do: 'tap', ref: 2, by: null }];
  const json = isVerdict
    ? { reason: 'It is the page.', verdict: 'yes', evidence: [{ ref: 1, text: `Page ${STEPS}` }] }
    : { thought: 'Next.', plan: ['Turn the pages'], actions, status: page === STEPS - 1 ? 'done' : 'continue' };
  return { json, hadPicture: false, notes: [] };
}

const device = {
  driver: { capabilities: {} },
  system: { region: async () => ({}) },
  look: async () => look(),
  tap: async () => page++,
};
const model = { name: 'pager', vision: false, price: { input: 0, output: 0 }, ask };
const nowhere = path.join(tmpdir(), 'never-written');
const book = new FlowBook({ flowsDir: nowhere, outputDir: nowhere, projectDir: nowhere, update: 'none' });
const runner = new GoalRunner({
  device: async () => /** @type {never} */ (device),
  models: /** @type {never} */ ({ expectProfile() {}, canCall: () => true, get: async () => model }),
  limits: {},
  vars: {},
  memory: new Memory(),
  mask: new ScreenMask(),
  approvals: 'allow',
  patience: 0,
  lockApp: false,
  region: {},
  flows: { mode: 'auto', book, scope: { platform: 'web' } },
  signal: new AbortController().signal,
  hold: (work) => work(),
});
/** @type {import('../../dist/core/listener.js').Listener} */
const listener = {
  wantsPictures: false,
  goal: (_, work) => work(),
  entry: (_, work) => work(() => {}),
  attach: async () => {},
};
await runner.perform({ kind: 'run', sentence: `Go to page ${STEPS}`, options: {}, listener });

const [route] = await book.routes({ platform: 'web', kind: 'run', goal: `Go to page ${STEPS}` });
const [early = 0, late = 0] = heaps;
console.log(
  JSON.stringify({
    steps: runner.usage.steps,
    recorded: route?.steps.length,
    warm: WARM,
    request: { early: requests[WARM]?.length, late: requests[STEPS - 1]?.length, verdict: requests[STEPS]?.length },
    memory: { early, late },
  }),
);
