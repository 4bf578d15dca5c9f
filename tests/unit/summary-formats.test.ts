import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { marked } from 'marked';
import stringWidth from 'string-width';
import { addToJobSummary } from '../../dist/reporter/summary/job-summary.js';
import { markdownOf } from '../../dist/reporter/summary/markdown.js';
import { overviewOf } from '../../dist/reporter/summary/overview.js';
import { terminalOf } from '../../dist/reporter/summary/terminal.js';
import { failedGoal, goal, hostileSummary, record, recordedGoal, summaryOf } from './summary-samples.js';

const MIB = 1024 * 1024;
const terminal = (summary, width = 80) =>
  terminalOf(summary, { screen: { width, paint: (_, text) => text }, maxRows: 30 });
const passing = (title: string, goals = [goal()]) => ({ title, records: [record(goals)] });
const crowd = () =>
  summaryOf([
    ...Array.from({ length: 300 }, (_, at) => passing(`test ${at}`)),
    { title: 'the broken one', error: 'No mug', records: [record([failedGoal()])] },
  ]);

test('the table has steps and cost against their limits, then the totals', () => {
  expect(terminal(summaryOf([passing('replays'), passing('records', [goal(), recordedGoal(0.0123)])]))).toBe(`
          Agent test  Steps           Cost  Replayed  Recorded   Time
  passed  records     4/400  $0.0123/$1.00         1         1  6.0 s
  passed  replays     2/400       $0/$1.00         1            1.0 s

  Tests   2 passed
  Goals   2 replayed, 1 recorded, in 6 steps
  Cost    $0.0123, 2 model calls, 1,500 tokens
  Time    4.0 s working, 3.0 s waiting for the model

`);
});

for (const width of [80, 100, 120]) {
  test(`wide characters and long titles stay aligned within ${width} columns`, () => {
    const goals = [goal(), goal({ source: 'healed' }), recordedGoal(0.0123)];
    const titles = ['カートに追加する'.repeat(12), 'plain '.repeat(30), '👨‍👩‍👧 é'.repeat(40), 'short'];
    const samples = titles.map((title, at) => ({ ...passing(title, goals), project: at % 2 ? 'ios' : 'android' }));
    const table = terminal(summaryOf(samples), width).split('\n').slice(1, 6);
    expect(table.map((line) => stringWidth(line))).toEqual(Array(5).fill(stringWidth(table[0])));
    expect(stringWidth(table[0])).toBeLessThanOrEqual(width);
    expect(table.join()).toContain('[ios] short');
  });
}

test('of 300 tests the terminal lists the most urgent, and counts them all', () => {
  const lines = terminal(crowd()).split('\n');
  expect(lines[2]).toMatch(/failed +the broken one/);
  expect(lines.slice(32, 35)).toEqual(['  … and 271 more tests', '', '  Tests   1 failed, 300 passed']);
});

test('a model with no price shows its tokens and never $0', () => {
  const unpriced = terminal(summaryOf([passing('local', [recordedGoal(0)])]));
  expect(unpriced).toContain('1.5K tokens');
  expect(unpriced).not.toContain('$');
  const mixed = terminal(summaryOf([passing('both', [recordedGoal(0), recordedGoal(0.5)])]));
  expect(mixed).toContain('$0.50/$1.00 + 1.5K tokens');
  expect(mixed).toContain('$0.50, 4 model calls, 3,000 tokens (1,500 with no price)');
});

test('a failure without an agent is not hidden behind a table of passes', () => {
  const summary = summaryOf([passing('fine'), { title: 'plain', error: 'Broken', records: [] }]);
  for (const text of [terminal(summary), markdownOf(summary)]) expect(text).toContain('1 other test failed');
});

test('foreign text cannot steer the terminal or start a line', () => {
  const text = terminal(hostileSummary(), 120);
  expect(text).toContain('<img src=x');
  expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*# i/mu);
});

test('in Markdown, foreign text is code and breaks no table', () => {
  const html = marked.parse(markdownOf(hostileSummary()), { async: false });
  expect(html.match(/<td/g)).toHaveLength(3 * 6);
  expect(html).toContain('<code>&lt;img src=x onerror=alert(1)&gt; a|b \\| `c` ``d [e](https://e.test)');
  expect(html.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/img|<a |octocat|\.test|#1|`|\$h|<h1/);
  expect(html).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

test('the job summary stays within 1 MiB with what is there already, and keeps the failures', () => {
  const file = test.info().outputPath('summary.md');
  writeFileSync(file, 'x'.repeat(MIB - 3000));
  expect(addToJobSummary(file, crowd())).toBeUndefined();
  expect(readFileSync(file).length).toBeLessThanOrEqual(MIB);
  expect(readFileSync(file, 'utf8').slice(MIB - 3001)).toMatch(
    /^x\n\n## Agent[^]*the broken one[^]*more tests did not fit/,
  );

  writeFileSync(file, 'x'.repeat(MIB));
  expect(addToJobSummary(file, crowd())).toContain('at its limit of 1 MiB');
  expect(readFileSync(file)).toHaveLength(MIB);
});

test('a test whose device did not start has a row and its error, though it has no record', () => {
  const summary = summaryOf([{ title: 'taps', error: 'DeviceError: No phone is connected.', records: [] }]);
  expect(terminal(summary)).toMatch(/failed +taps/);
  expect(markdownOf(summary)).toContain('- **Error:** `DeviceError: No phone is connected.`');
  expect(summary.otherFailures).toBe(0);
});

test('errors after the first are listed, three at most', () => {
  const markdown = markdownOf(summaryOf([{ ...passing('soft'), error: 'a', laterErrors: ['b', 'c', 'd', 'e', 'f'] }]));
  expect(markdown.match(/(?<=Then:\*\* `).*(?=`)/g)).toEqual(['b', 'c', 'd', '2 more errors']);
});

test('a test that fails as test.fail says does not read as a plain pass', () => {
  const summary = summaryOf([{ ...passing('known bug'), error: 'Broken', expectedStatus: 'failed' }]);
  expect(terminal(summary)).toMatch(/failed as expected +known bug/);
});

test('a serial test that passed, and failed when its group ran again, is not said to have retried a goal', () => {
  const summary = summaryOf([passing('first'), { ...passing('first'), retry: 1, error: 'Broken' }]);
  expect(terminal(summary)).toMatch(/ flaky +first .*\n +failed +first \(retry 1\)/);
});

test('a retry that was interrupted does not hide why the test failed', () => {
  const summary = summaryOf([
    { title: 'adds', error: 'No mug', records: [record([failedGoal()])] },
    { title: 'adds', retry: 1, status: 'interrupted', records: [record([])] },
  ]);
  expect(markdownOf(summary)).toContain('- **Received:** `no change in 5 s`');
});

test('in Markdown, the command that accepts the heals of many projects is whole', () => {
  const commands = Array.from({ length: 12 }, (_, at) => `npx playwright-mobile-agent flows accept results/${at}`);
  const pendingHeals = { flows: ['a.yaml'], command: commands.join(' && '), elsewhere: false };
  expect(markdownOf({ ...summaryOf([passing('heals')]), pendingHeals })).toContain(`\`${pendingHeals.command}\``);
});

test('a test whose state could not be set up has a row and its error, though it has no record', () => {
  const summary = summaryOf([{ title: 'seeds', error: 'StateError: appState.reset failed: 500', records: [] }]);
  expect(markdownOf(summary)).toContain('- **Error:** `StateError: appState.reset failed: 500`');
});

test('in the overview, the retries do not read as those of the outcome listed last', () => {
  const summary = summaryOf([{ ...passing('a'), error: 'Broken' }, { ...passing('a'), retry: 1 }, passing('b')]);
  expect(overviewOf(summary)).toContain('1 flaky\n1 passed\n(1 retry, counted in all totals)');
});
