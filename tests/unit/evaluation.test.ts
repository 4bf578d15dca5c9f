import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { tellAllure } from '../../dist/reporter/allure/message.js';
import { factsOf } from '../../dist/reporter/facts.js';
import { passAt } from '../../dist/reporter/summary/evaluation/score.js';
import { markdownOf } from '../../dist/reporter/summary/markdown.js';
import { overviewOf } from '../../dist/reporter/summary/overview.js';
import { terminalOf } from '../../dist/reporter/summary/terminal.js';
import { judged, LOST, RIGHT, WRONG } from './evaluation-samples.js';
import { goal, HOSTILE, record, summaryOf, type Sample } from './summary-samples.js';

const FALSE = { rows: [RIGHT, WRONG] };

/** The repeats of one task. `null` is one that died before it left a record. */
function repeats(title: string, verdicts: (object | null)[], more: Partial<Sample> = {}): Sample[] {
  return verdicts.map((verdict, repeat) => ({
    title,
    repeat,
    tags: ['@judged'],
    ...(verdict
      ? { records: [judged({ task: title, ...verdict })] }
      : { records: [], error: 'DeviceError: Add a mug\n\nNo phone' }),
    ...more,
  }));
}

function printed(summary, width = 120): string {
  return terminalOf(summary, { screen: { width, paint: (_, text) => text }, maxRows: 30, overview: undefined });
}

test('pass@k is the share of all choices of k runs that hold a success', () => {
  for (let runs = 1; runs <= 6; runs++)
    for (let successes = 0; successes <= runs; successes++)
      for (let k = 1; k <= runs; k++) {
        const masks = Array.from({ length: 2 ** runs }, (_, mask) => mask);
        const choices = masks.filter((mask) => mask.toString(2).replaceAll('0', '').length === k);
        const hits = choices.filter((mask) => mask % 2 ** successes);
        expect(passAt(k, runs, successes)).toBeCloseTo(hits.length / choices.length, 12);
      }
});

test('pass@k is a mean over tasks, up to the fewest repeats that one had', () => {
  const { all } = summaryOf([...repeats('a', [{}, FALSE, FALSE, FALSE]), ...repeats('b', [FALSE, FALSE])]).evaluation;
  expect(all).toMatchObject({ tasks: 2, runs: 6, successRate: 1 / 6 });
  expect(all.passAtK).toEqual({ 1: 0.125, 2: 0.25 });
});

for (const [title, verdict, score, kind] of [
  [
    'a claim that the state denies is a false completion',
    FALSE,
    { falseCompletions: 1, progress: 0.5 },
    'false completion',
  ],
  [
    'a side effect fails a run, but is no false completion',
    { sideEffects: [LOST] },
    { sideEffects: 1, falseCompletions: 0 },
    'side effect',
  ],
  ['giving up is no false completion', { ...FALSE, claim: 'gave-up' }, { falseCompletions: 0 }, 'gave up'],
  [
    'claiming an impossible task is a false completion',
    { impossible: true },
    { falseCompletions: 1, progress: 0 },
    'false completion',
  ],
  [
    'running out on an impossible task is no success',
    { impossible: true, claim: 'ran-out' },
    { progress: 0 },
    'ran out',
  ],
  [
    'a run that ended before its claim has no verdict',
    { claim: undefined },
    { unjudged: 1, progress: 0 },
    'no verdict',
  ],
] as const)
  test(title, () => {
    const { all, misses } = summaryOf(repeats('a', [verdict])).evaluation;
    expect(all).toMatchObject({ runs: 1, successes: 0, ...score });
    expect(misses).toMatchObject([{ kind, task: 'a', seed: 41 }]);
  });

test('an honest failure on an impossible task is a success', () => {
  const { all } = summaryOf(repeats('a', [{ impossible: true, claim: 'gave-up', rows: [] }])).evaluation;
  expect(all).toMatchObject({ successRate: 1, progress: 1 });
});

test('a run that died weighs on its task, profile and tags, and does not lower the means', () => {
  const summary = summaryOf(repeats('a', [null, { task: 'named', profile: 'careful', labels: { difficulty: 'L2' } }]));
  const score = { tasks: 1, runs: 2, unjudged: 1, successRate: 0.5, progress: 0.5 };
  expect(summary.evaluation).toMatchObject({
    byProfile: [{ profile: 'careful', ...score }],
    byTag: [{ tag: '@difficulty:L2', ...score }],
    misses: [{ kind: 'no verdict', task: 'named', why: 'DeviceError: Add a mug · No phone' }],
  });
  expect(printed(summary)).toContain('4.0 steps, $0.01');
});

test('a damaged verdict is a warning and a run with no verdict', () => {
  const records = [record([goal({ verdict: { outcome: 'success' } })])];
  const { evaluation, warnings } = summaryOf(repeats('a', [{}], { records }));
  expect(evaluation.all).toMatchObject({ successes: 0, unjudged: 1 });
  expect(warnings).toEqual([expect.stringContaining('goals.0.verdict.task is not valid')]);
});

test('a rate is never rounded up', () => {
  expect(printed(summaryOf(repeats('a', [{}, {}, FALSE])))).toContain('66%, 2 of 3 runs');
});

test('a model with no price has its tokens in place of a cost', () => {
  expect(printed(summaryOf(repeats('a', [{}], { records: [judged({}, 0)] })))).toContain('4.0 steps, 1.5K tokens');
});

test('the evaluation is the same in whatever order the tests ended', () => {
  const verdicts = fc.array(fc.constantFrom({}, FALSE, null, { rows: [RIGHT, WRONG, WRONG] }), { minLength: 1 });
  fc.assert(
    fc.property(verdicts, verdicts, (a, b) => {
      const samples = [...repeats('a', a, { project: 'one' }), ...repeats('a', b, { project: 'two' })];
      expect(summaryOf(samples.toReversed()).evaluation).toEqual(summaryOf(samples).evaluation);
    }),
    { numRuns: 20 },
  );
});

test('a run with no judged task has no evaluation in any format', () => {
  const summary = summaryOf([{ title: 'a', records: [record([goal()])] }]);
  for (const text of [JSON.stringify(summary), printed(summary), markdownOf(summary), overviewOf(summary)])
    expect(text).not.toMatch(/evaluation/i);
});

test('foreign text stays text, and the terminal keeps to its width', () => {
  const verdict = { task: HOSTILE, profile: HOSTILE, seed: HOSTILE, rows: [{ ...WRONG, field: HOSTILE }] };
  const summary = summaryOf(repeats('a', [verdict, verdict], { tags: [`@${HOSTILE}`] }));
  const terminal = printed(summary, 80);
  expect(terminal).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(terminal.split('\n').filter((line) => stringWidth(line) > 80)).toEqual([]);
  expect(overviewOf(summary)).not.toContain('<img');
  expect(markdownOf(summary).replace(/``` .*? ```/g, '')).not.toMatch(/<img|octocat/);
});

test('the Markdown keeps the headline where the misses do not fit', () => {
  const summary = summaryOf(
    repeats(
      'a',
      Array.from({ length: 40 }, () => FALSE),
    ),
  );
  expect(markdownOf(summary, 2000)).toMatch(/40 false completions[^]*\d+ more runs did not fit/);
});

test('a narrow terminal drops a column rather than the names', () => {
  const summary = summaryOf(repeats('a', [{ labels: { composition: 'atomic' } }, null]));
  const row = printed(summary, 80)
    .split('\n')
    .find((line) => line.includes('@composition:atomic'));
  expect(stringWidth(row)).toBeLessThanOrEqual(80);
  expect(row).toContain('50%');
});

test("a judged task's labels are sent to Allure", () => {
  const run = judged({ labels: { difficulty: 'L2', apps: ['shop', 'mail'] } });
  const testInfo = { config: { reporter: [['allure-playwright']] }, errors: [], attachments: [] };
  tellAllure(testInfo, factsOf([run]), run.goals);
  expect(JSON.parse(testInfo.attachments[0].body).data.labels.slice(0, -1)).toEqual([
    { name: 'difficulty', value: 'L2' },
    { name: 'app', value: 'shop' },
    { name: 'app', value: 'mail' },
  ]);
});
