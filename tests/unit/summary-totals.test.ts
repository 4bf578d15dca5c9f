import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { settingsOf } from '../../dist/reporter/summary/options.js';
import { failedGoal, goal, record, recordedGoal, summaryOf } from './summary-samples.js';

test('the summary is the same in whatever order the tests ended', () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0, max: 2, noNaN: true }), { maxLength: 20 }), (costs) => {
      const samples = costs.map((cost, at) => ({ title: `t${at}`, records: [record([recordedGoal(cost)])] }));
      expect(summaryOf(samples.toReversed())).toEqual(summaryOf(samples));
    }),
  );
});

test("the records of a test's hooks are added to its own, and so are their limits", () => {
  const { tests } = summaryOf([{ title: 'a', records: [record([recordedGoal(0.1)]), record([recordedGoal(0.2)])] }]);
  expect(tests[0].attempts).toMatchObject([
    { figures: { cost: 0.3, steps: 4, goalTime: 10_000, modelTime: 6000 }, limits: { steps: 800, dollars: 2 } },
  ]);
});

test('a failed test has recorded nothing and left no heals', () => {
  const records = [record([recordedGoal(0.1), goal({ source: 'healed' })], { healedFlows: ['flows/a.yaml'] })];
  const summary = summaryOf([{ title: 'a', error: 'Wrong total', records }]);
  expect(summary.totals.goals).toEqual({ replayed: 0, healed: 1, recorded: 0, unrecorded: 1, failed: 0 });
  expect(summary.pendingHeals).toBeUndefined();
});

test('a goal whose error the spec caught is not blamed for a later failure', () => {
  const failureWith = (error: string) =>
    summaryOf([{ title: 'a', error, records: [record([failedGoal()])] }]).tests[0].attempts[0].failure;
  expect(failureWith('Wrong total')).toEqual({ message: 'Wrong total' });
  expect(failureWith('GoalFailedError: No mug')).toMatchObject({ goal: 'Add a mug', expected: 'text "Cart (1)"' });
});

test('a test that was cut off is interrupted, and names the goal that was running', () => {
  const records = [record([goal({ status: 'interrupted' })])];
  const { outcomes, tests } = summaryOf([{ title: 'a', status: 'interrupted', records }]);
  expect(outcomes).toMatchObject({ interrupted: 1, skipped: 0 });
  expect(tests[0].attempts[0].failure).toMatchObject({ goal: 'Add a mug' });
});

test('an older record, which does not time the model, leaves that time unknown', () => {
  const records = [record([{ ...recordedGoal(0.1), modelTime: undefined }], { limits: undefined })];
  expect(summaryOf([{ title: 'a', records }]).totals).toMatchObject({ cost: 0.1, goalTime: 5000, modelTime: null });
});

test('a damaged or later record is left out with a warning', () => {
  const { warnings, totals } = summaryOf([
    { title: 'cut', records: ['{"version":'] },
    { title: 'later', records: [{ version: 2 }] },
    { title: 'odd', records: [record([goal({ duration: 'long' })])] },
    { title: 'sound', records: [record([goal()])] },
  ]);
  expect(totals.steps).toBe(2);
  expect(warnings).toEqual([
    'The agent-run.json of "cut" is left out. It is damaged: it is not JSON.',
    expect.stringContaining('It has version 2, and this reporter reads version 1. Update playwright-mobile-agent.'),
    expect.stringContaining('It is damaged: goals.0.duration is not valid.'),
  ]);
});

test("a bad option is named, and Playwright's own keys are let through", () => {
  expect(() => settingsOf({ outputFodler: 'x' })).toThrow('has no "outputFodler". Did you mean "outputFolder"?');
  expect(() => settingsOf({ maxRows: 0 })).toThrow('The option maxRows is 0, but must be a whole number of 1 or more.');
  for (const progress of [true, 5]) expect(() => settingsOf({ progress })).toThrow('100 or more, or false.');
  expect(settingsOf({ configDir: '/a', _mode: 'list', onlyFailures: false }).outputFolder).toMatch(/a.agent-report$/);
});

test("a soft assertion's error is not pinned on a goal that failed or timed out after it", () => {
  for (const [later, last] of [
    ['GoalFailedError: No mug', failedGoal()],
    ['Test timeout of 30000ms exceeded.', goal({ status: 'interrupted' })],
  ] as const) {
    const { tests } = summaryOf([
      { title: 'a', error: 'Wrong total', laterErrors: [later], records: [record([last])] },
    ]);
    expect(tests[0].attempts[0].failure).toEqual({ message: 'Wrong total', laterErrors: [later] });
  }
});

test('a timeout names the goal that it cut short', () => {
  const [error, records] = [
    '\x1b[31mTest timeout of 30000ms exceeded.\x1b[39m',
    [record([goal({ status: 'interrupted' })])],
  ];
  const { tests } = summaryOf([{ title: 'a', status: 'timedOut', error, records }]);
  expect(tests[0].attempts[0].failure).toEqual({ goal: 'Add a mug', message: 'Test timeout of 30000ms exceeded.' });
});
