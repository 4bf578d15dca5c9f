// The specs here attach records of their own, so that the real runner is tested without a device.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { failedGoal, goal, record, recordedGoal } from '../unit/summary-samples.js';
import { expect, INHERITED, PLAYWRIGHT, ROOT, test, type Project } from './project.js';

const REPORTER = 'playwright-mobile-agent/reporter';
const HEALED = record([goal({ source: 'healed', heals: ['Add is now Plus'] })], { healedFlows: ['flows/a.yaml'] });
const PREPARED = record([recordedGoal(0)], { healedFlows: ['flows/sign-in.yaml'] });

const SPEC = `const { writeFileSync } = require('node:fs');
const { test } = require('@playwright/test');
const attach = async (record) => {
  const path = test.info().outputPath('record.json');
  writeFileSync(path, JSON.stringify(record));
  await test.info().attach('player.html', { body: test.info().title + test.info().retry, contentType: 'text/html' });
  await test.info().attach('agent-run.json', { path });
};
test('heals', () => attach(${JSON.stringify(HEALED)}));
test('records', () => attach(${JSON.stringify(record([recordedGoal(0.1)]))}));
test('no agent', () => {});
test('skips', async () => { await attach(${JSON.stringify(record([]))}); test.skip(); });
test('wavers', async ({}, { retry }) => {
  await attach(retry ? ${JSON.stringify(record([recordedGoal(0.2)]))} : ${JSON.stringify(record([recordedGoal(0.3), failedGoal()]))});
  if (!retry) throw new Error('No mug');
});
test.describe(() => {
  test.describe.configure({ retries: 0 });
  test('hangs', async () => { await attach(${JSON.stringify(record([goal()]))}); test.setTimeout(1); await new Promise(() => {}); });
});
test.describe(() => {
  test.describe.configure({ retries: 0 });
  test.beforeAll('signs in', () => attach(${JSON.stringify(PREPARED)}));
  test('fails after beforeAll', () => { throw new Error('No cart'); });
});
test.describe(() => {
  test.describe.configure({ retries: 0 });
  test.beforeAll(async () => { await attach(${JSON.stringify(PREPARED)}); throw new Error('No account'); });
  test('fails in beforeAll', () => {});
});`;

const CONFIG = `module.exports = { retries: 1, workers: 1, fullyParallel: true, reporter: JSON.parse(process.env.REPORTERS) };`;

test.describe.configure({ mode: 'serial' });
let project: Project;
let whole: ReturnType<typeof playwright>;
let summary;

function playwright(args: string[], reporters: unknown[], env = {}) {
  const clean = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));
  return spawnSync(process.execPath, [PLAYWRIGHT, ...args], {
    cwd: project.dir,
    encoding: 'utf8',
    env: { ...clean, REPORTERS: JSON.stringify(reporters), ...env },
  });
}

test.beforeAll(async ({ createProject }) => {
  project = await createProject({
    files: { 'package.json': '{ "type": "commonjs" }', 'playwright.config.js': CONFIG, 'a.spec.js': SPEC },
  });
  for (const name of ['package.json', 'dist'])
    cpSync(path.join(ROOT, name), project.path(`node_modules/playwright-mobile-agent/${name}`), { recursive: true });
  whole = playwright(['test'], [[REPORTER]], { GITHUB_STEP_SUMMARY: project.path('job.md') });
  expect(whole.stderr).toBe('');
  summary = JSON.parse(project.read('agent-report/summary.json'));
});

test("alone in a CommonJS project, it prints its table after Playwright's account of the failures", () => {
  expect(whole.status).toBe(1);
  expect(whole.stdout).toMatch(/Test timeout of 1ms exceeded[^]*timed out +hangs +2\/400/);
  expect(whole.stdout).toContain('\n    npx playwright-mobile-agent flows accept test-results\n');
  expect(whole.stdout).not.toContain('\x1b');
});

test('each attempt has a row, a player and its share of the totals', () => {
  expect(whole.stdout).toMatch(/failed +wavers +4\/400 +\$0.30\/\$1.00.*\n +flaky +wavers \(retry 1\) +2\/400 +\$0.20/);
  expect(summary).toMatchObject({ version: 1, retries: 1, totals: { cost: 0.6, calls: 10 } });
  expect(summary.outcomes).toEqual({ failed: 3, interrupted: 0, flaky: 1, passed: 2, skipped: 1 });
  const players = summary.tests[3].attempts.flatMap((attempt) => attempt.players);
  expect(players.map((player) => project.read(`agent-report/${player}`))).toEqual(['wavers0', 'wavers1']);
});

test('what a beforeAll recorded and healed is kept however its test ends, unless the hook fails', () => {
  const attemptOf = (title: string) => summary.tests.find((each) => each.title === title).attempts[0];
  expect([attemptOf('fails after beforeAll'), attemptOf('fails in beforeAll')]).toMatchObject([
    { figures: { goals: { recorded: 1 } }, healedFlows: ['flows/sign-in.yaml'] },
    { figures: { goals: { unrecorded: 1 } }, healedFlows: [] },
  ]);
});

test("the Markdown is added to GitHub's job summary", () => {
  expect(project.read('job.md')).toContain('- **Received:** `no change in 5 s`');
  expect(project.read('job.md')).toBe(project.read('agent-report/summary.md'));
});

test('--list leaves the last report alone', () => {
  const files = project.list('agent-report');
  const { stdout, status } = playwright(['test', '--list'], [[REPORTER]]);
  expect({ status, files: project.list('agent-report') }).toEqual({ status: 0, files });
  expect(stdout).toMatch(/Total: 8 tests in 1 file\n$/);
});

test('merged shards give the same summary, but say that the heals are elsewhere', () => {
  for (const shard of [1, 2])
    playwright(['test', `--shard=${shard}/2`], [['blob', { outputFile: `blobs/${3 - shard}.zip` }]]);
  project.write({ 'mobile.config.js': CONFIG });
  const merge = ['merge-reports', '--config=mobile.config.js', `--reporter=json,${REPORTER}`, 'blobs'];
  const { stdout, stderr } = playwright(merge, []);
  const command = expect.stringMatching(/accept <folder> --config mobile.config.js$/);
  const pendingHeals = { ...summary.pendingHeals, elsewhere: true, command };
  expect(JSON.parse(project.read('agent-report/summary.json'))).toEqual({ ...summary, pendingHeals });
  expect(project.list('agent-report/players')).toHaveLength(8);
  expect(stderr).toContain("waiting in the shards' output folders");
  expect(JSON.parse(stdout).stats.flaky).toBe(1);
});

test('a JSON report on standard output stays JSON, and the options and FORCE_COLOR are heeded', () => {
  const env = { FORCE_COLOR: '1', GITHUB_STEP_SUMMARY: project.path('unwanted.md') };
  const reporters = [['json'], [REPORTER, { githubSummary: false, outputFolder: 'out/agent' }]];
  const { stdout, stderr } = playwright(['test', '--grep=records'], reporters, env);
  expect(JSON.parse(stdout).stats.expected).toBe(1);
  expect(stderr).toContain('\x1b[32mpassed\x1b[39m  records');
  expect(project.list('out')).toContain('out/agent/index.html');
  expect(project.list()).not.toContain('unwanted.md');
});

test('a run that fails before any test does not leave the passes of the last one', () => {
  const reporters = [[REPORTER, { outputFolder: 'out/agent' }]];
  expect(project.list('out/agent')).not.toEqual([]);
  expect(playwright(['test', '--grep=no such test'], reporters).status).toBe(1);
  expect(project.list('out/agent')).toEqual([]);
});

test('a run with no agent prints nothing, and removes the last report but no other file', () => {
  const own = ['agent-report/notes.txt', 'agent-report/players/mine.html'];
  const manifest = `${project.read('agent-report/report-files.txt')}notes.txt\n../a.spec.js\n`;
  project.write({ ...Object.fromEntries(own.map((name) => [name, ''])), 'agent-report/report-files.txt': manifest });
  const { stdout, stderr } = playwright(['test', '--grep=no agent'], [['dot'], [REPORTER]]);
  expect(stdout + stderr).toMatch(/^\nRunning 1 test.*\n·\n +1 passed.*\n$/);
  expect(project.list('agent-report')).toEqual(own);
  expect(project.read('a.spec.js')).toBe(SPEC);
});

test("a user's index.html is not overwritten", () => {
  project.write({ 'site/index.html': 'mine' });
  const { stdout, status } = playwright(['test', '--grep=records'], [[REPORTER, { outputFolder: 'site' }]]);
  expect({ status, page: project.read('site/index.html') }).toEqual({ status: 0, page: 'mine' });
  expect(stdout).toContain("Warning: site/index.html is not this reporter's");
});
