import { execFile, execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';
import { Meter } from '../../src/agent/meter.js';
import type { Budgets } from '../../src/model/spend/budgets.js';
import type { Entry } from '../../src/model/spend/entries.js';
import { Ledger } from '../../src/model/spend/ledger.js';
import { Purse } from '../../src/model/spend/purse.js';
import { tallyRun } from '../../src/model/spend/tally.js';

const { signal } = new AbortController();
const NOON = '2026-06-15T12:00';
const PAGE = 'spend-2026-06-15.jsonl';

const test = base.extend<{ folder: string }>({ folder: ({}, use, testInfo) => use(testInfo.outputPath('ledger')) });

function purseAt(folder: string, budgets: Budgets, time = () => NOON): Purse {
  return new Purse({ ledger: Ledger.at(folder), budgets, attempt: 'a test', now: () => Date.parse(time()) });
}

const reserve = (purse: Purse, most: number) => purse.reserve({ least: 1, most, timeout: 60_000 }, signal);
const spend = async (purse: Purse, cost: number) => (await reserve(purse, cost))!.settle(cost);

/** What a daily budget of 10 has left. */
async function leftAt(folder: string, time = NOON): Promise<number> {
  const purse = purseAt(folder, { dailyBudget: 10 }, () => time);
  const share = (await reserve(purse, 100))!;
  await share.settle(0);
  return share.amount;
}

function spender(folder: string, budget: number, ...more: string[]) {
  const script = fileURLToPath(new URL('ledger-spender.js', import.meta.url));
  return promisify(execFile)(process.execPath, [script, folder, `${budget}`, `${Date.parse(NOON)}`, ...more]);
}

test('processes that spend at once use a budget up, and never pass it', async ({ folder }) => {
  const results = await Promise.all([1, 2, 3, 4].map(() => spender(folder, 152)));
  expect(results.reduce((sum, { stdout }) => sum + Number(stdout), 0)).toBe(152);
});

test('what a killed process had reserved counts in full, and is not waited for', async ({ folder }) => {
  await expect(spender(folder, 10, 'die')).rejects.toThrow();
  expect(await leftAt(folder)).toBe(5);
});

test('a call waits for the calls in flight that hold the money', async ({ folder }) => {
  const first = await reserve(purseAt(folder, { runBudget: 10 }), 10);
  const looks = { count: 0 };
  const second = reserve(
    purseAt(folder, { runBudget: 10 }, () => (looks.count++, NOON)),
    10,
  );
  await expect.poll(() => looks.count).toBeGreaterThan(4);
  await first!.settle(3);
  expect((await second)!.amount).toBe(7);
});

test('the wait ends with the test, or when the call in flight is overdue', async ({ folder }) => {
  await reserve(purseAt(folder, { dailyBudget: 10 }), 8);
  const need = { least: 5, most: 5, timeout: 1000 };
  await expect(purseAt(folder, { dailyBudget: 10 }).reserve(need, AbortSignal.timeout(50))).rejects.toThrow('timeout');
  expect(await leftAt(folder, '2026-06-15T12:05')).toBe(2);
});

test('a line that is torn at any byte loses no money, and spoils no later line', async ({ folder }) => {
  await spend(purseAt(folder, {}), 1);
  await (await reserve(purseAt(folder, {}), 4))!.settle(2);
  const whole = readFileSync(path.join(folder, PAGE), 'utf8');
  for (let end = whole.lastIndexOf('\n'); end < whole.length; end++) {
    writeFileSync(path.join(folder, PAGE), whole.slice(0, end));
    await spend(purseAt(folder, {}), 2);
    expect(await leftAt(folder, '2026-06-15T12:05')).toBe(3);
  }
});

test.describe('in Berlin', () => {
  const zone = process.env.TZ;
  test.beforeAll(() => void (process.env.TZ = 'Europe/Berlin'));
  test.afterAll(() => {
    if (zone) process.env.TZ = zone;
    else delete process.env.TZ;
  });

  for (const [hours, day, next] of [
    [23, '2026-03-29', '2026-03-30'],
    [25, '2026-10-25', '2026-10-26'],
  ] as const) {
    test(`a day of ${hours} hours ends at midnight, and keeps the call that spans it`, async ({ folder }) => {
      let time = `${day}T00:00`;
      const purse = purseAt(folder, { dailyBudget: 10, runBudget: 12 }, () => time);
      await spend(purse, 6);
      time = `${day}T23:59:59`;
      const late = (await reserve(purse, 100))!;
      expect(late.amount).toBe(4);
      time = `${next}T00:00:01`;
      await late.settle(4);
      expect(await leftAt(folder, time)).toBe(10);
      expect((await reserve(purse, 100))!.amount, 'the run goes on').toBe(2);
    });
  }
});

test('what was spent before dailyBudget was set counts, and the message says what goes on', async ({ folder }) => {
  await spend(purseAt(folder, {}), 10);
  await expect(leftAt(folder)).rejects.toThrow(/spending is paused for today.*dailyBudget\. Replays go on/s);
});

test('a run is its runner, until a try of a test comes again', () => {
  const call = (runner: string, at: number, amount: number): Entry[] => [
    { kind: 'reserve', id: `${at}`, amount, at, until: at, pid: 1, runner },
  ];
  const tried = (attempt: string, worker: number, amount: number): Entry[] => [
    { kind: 'attempt', attempt, worker, at: worker + 5, runner: 'ui' },
    ...call('ui', worker + 6, amount),
  ];
  const first = [...call('other', 1, 100), ...tried('a 0', 10, 1), ...tried('b 0', 11, 2), ...tried('a 1', 20, 4)];
  const second = [...first, ...tried('a 0', 30, 8), ...tried('b 0', 40, 16)];
  expect([first, second].map((entries) => tallyRun(entries, { now: 99, runner: 'ui' }).spent)).toEqual([7, 24]);
});

test('old days are deleted, and git sees nothing', async ({ folder }) => {
  for (const day of ['01', '08', '15'])
    await spend(
      purseAt(folder, {}, () => `2026-06-${day}T12:00`),
      1,
    );
  expect(readdirSync(folder).sort()).toEqual(['.gitignore', 'spend-2026-06-08.jsonl', PAGE]);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  expect(git('status', '--porcelain')).toBe('');
});

test('a ledger that cannot be written stops a call only where a budget rests on it', async ({ folder }) => {
  writeFileSync(folder, 'a file in its way');
  await expect(leftAt(folder)).rejects.toThrow(/cannot be written.*dailyBudget cannot be kept.*ledgerDir/s);
  expect(await reserve(purseAt(folder, {}), 1)).toBeUndefined();
});

for (const [line, why] of [
  ['{"version":2}', 'from a later release'],
  ['{"version":1,"kind":"settle","id":"a","amount":-5}', 'not an entry'],
  ['<<<<<<< HEAD', 'not an entry'],
]) {
  test(`a ledger with the line ${line} stops a call`, async ({ folder }) => {
    mkdirSync(folder);
    appendFileSync(path.join(folder, PAGE), line);
    await expect(leftAt(folder)).rejects.toThrow(new RegExp(`cannot be read \\(${PAGE} .*${why}`));
  });
}

test('a shared budget caps the output, and needs a price', async ({ folder }) => {
  const meter = new Meter({ purse: purseAt(folder, { runBudget: 0.005 }) });
  const quote = (price) => ({ model: { name: 'local', price }, input: 1000, output: 6000, timeout: 1000 });
  await expect(meter.reserve(quote(undefined), signal)).rejects.toThrow(/"local" is not known.*runBudget/);
  expect((await meter.reserve(quote({ input: 1, output: 4 }), signal)).output).toBe(1000);
});
