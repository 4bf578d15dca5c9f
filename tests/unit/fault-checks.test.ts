// The fault benchmark reports zeros, so each of its checks is shown here to be able to find something.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { flowLeaks, tempLeaks } from '../../bench/faults/checks/files.js';
import { Processes } from '../../bench/faults/checks/processes.js';
import { whyWrong } from '../../bench/faults/checks/verdict.js';
import { ORDER, REVIEW } from '../../bench/faults/journey.js';
import { GROUPS, plan, SETUPS } from '../../bench/faults/plan.js';
import { stringifyFlow } from '../../dist/flows/store/yaml.js';

const FAULTS = Object.values(GROUPS).flat();
const outcome = (name, { app = 'sound', ...rest }) => ({
  run: { goals: [REVIEW, ORDER], mode: 'record', app, fault: FAULTS.find((fault) => fault.name === name) },
  passed: !rest.error,
  orders: 1,
  saved: 2,
  ...rest,
});

const VERDICTS = [
  [undefined, outcome('reset', {})],
  [undefined, outcome('lost-session', { error: 'DeviceError: lost' })],
  [undefined, outcome('reset', { app: 'dead', orders: 0, error: 'GoalFailedError: no order' })],
  [undefined, outcome('full-disk', { saved: 0, isLossReported: true })],
  ['it ordered twice', outcome('lost-session', { orders: 2, error: 'DeviceError: lost' })],
  ['it passed on a broken app', outcome('reset', { app: 'refusing' })],
  ['it passed without the order', outcome('reset', { orders: 0 })],
  ['it blamed a sound app', outcome('lost-session', { error: 'GoalFailedError: crashed' })],
  ['it failed with no fault', outcome(undefined, { error: 'DeviceError: lost' })],
  ['it did not ride the fault out', outcome('one-5xx', { error: 'ModelError: 502' })],
  ['its error does not name the cause', outcome('wrong-key', { error: 'TypeError: fetch failed' })],
  ['it took too long to end', outcome('no-quota', { error: 'ModelError: quota', seconds: 40 })],
  ['it lost a flow in silence', outcome('full-disk', { saved: 1 })],
  ['it could not save a flow on a sound disk', outcome('reset', { saved: 0, isLossReported: true })],
];

test('each kind of wrong verdict is told from a right one', () => {
  expect(VERDICTS.map(([, each]) => whyWrong(each))).toEqual(VERDICTS.map(([why]) => why));
});

test("a flow that is damaged, lost, locked or a failed test's is a leak", () => {
  const screen = [{ role: 'heading', name: 'Cart' }];
  const key = { platform: 'web', kind: 'run', goal: 'Open the cart' };
  const flow = stringifyFlow({ key, routes: [{ from: screen, steps: [], proof: screen }] });
  const leaks = (before, after, mayWrite = true) =>
    flowLeaks({ before: new Map(Object.entries(before)), after: new Map(Object.entries(after)), mayWrite }).join();
  expect(leaks({}, { 'a.yaml': flow })).toBe('');
  expect(leaks({}, { 'a.yaml': flow }, false)).toContain('did not pass');
  expect(leaks({ 'a.yaml': flow }, { 'a.yaml': flow.slice(0, -9) })).toBe('a.yaml is damaged');
  expect(leaks({ 'a.yaml': flow }, {})).toBe('a.yaml was lost');
  expect(leaks({}, { 'a.yaml.lock': '' })).toContain('left among the flows');
});

test("a server's folder and a ticket are leaks", ({}, testInfo) => {
  for (const folder of ['pma-abc', 'pma-pool']) mkdirSync(testInfo.outputPath(folder));
  for (const file of ['1.ticket', '21000.ports']) writeFileSync(testInfo.outputPath('pma-pool', file), '');
  expect(tempLeaks(testInfo.outputDir)).toEqual(['the temp folder pma-abc', 'the lease file 1.ticket']);
});

test('a process that outlives the marked one that started it is found', async () => {
  test.skip(process.platform === 'win32', 'Needs ps');
  const [processes, mark] = [new Processes(), randomUUID()];
  const parent = spawn('sh', ['-c', 'sleep 120 & echo $!; wait', mark]);
  const orphan = Number(String(await once(parent.stdout, 'data')));
  processes.follow(mark);
  await processes.kill(({ pid }) => pid === parent.pid);
  expect(await processes.lingering(() => true, 0)).toMatchObject([{ pid: orphan }]);
  await processes.kill(({ pid }) => pid === orphan);
  expect(await processes.look()).toEqual([]);
});

test('a seed decides the plan, which has every fault', () => {
  const runsOf = (seed) => plan({ faults: FAULTS, runs: 200, seed, setups: SETUPS }).flatMap(({ runs }) => runs);
  expect(runsOf(1)).toEqual(runsOf(1));
  expect(runsOf(1)).not.toEqual(runsOf(2));
  expect(new Set(runsOf(1).map(({ fault }) => fault)).size).toBe(FAULTS.length);
});
