import { mock } from 'node:test';
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import type { Device } from '../../src/bridge/device.js';
import { CrashError, NoPictureError } from '../../src/core/errors.js';
import type { Decider } from '../../src/core/risk.js';
import { approvalsOf } from '../../src/live/engine/approvals.js';
import { Cap } from '../../src/live/engine/cap.js';
import { Cards } from '../../src/live/engine/cards.js';
import { Feed } from '../../src/live/engine/feed.js';
import { reportOf } from '../../src/live/mcp/task-report.js';
import { openCard, openSignIn } from '../../src/live/progress.js';
import type { Card, LiveTask } from '../../src/live/shapes.js';
import { Ledger } from '../../src/model/spend/ledger.js';
import { Purse } from '../../src/model/spend/purse.js';
import type { ScreenMask } from '../../src/screen/mask.js';

const FIVE_MINUTES = 300_000;
const { signal } = new AbortController();
const request = {
  risk: 'pay',
  action: 'Tap button "Pay"',
  goal: 'Pay',
  app: 'shop',
  thought: undefined,
  signal,
} as const;

test.describe('an approval', () => {
  function ask(option: Parameters<typeof approvalsOf>[0] = 'allow') {
    const [shown, approved] = [[] as Card[], new Set<string>()];
    const cards = new Cards(shown, () => {});
    const decider = approvalsOf(option, { cards, phone: 'pixel' }, approved) as Decider;
    return { shown, cards, approved, decider, decision: decider.decide(request) };
  }

  /** The clock is false only until this returns, since the runner's own timeout goes by it too. */
  function askedBefore(milliseconds: number) {
    mock.timers.enable({ apis: ['setTimeout', 'Date'] });
    const asked = ask();
    mock.timers.tick(milliseconds);
    mock.timers.reset();
    return asked;
  }

  test('takes a yes until its five minutes are over', async () => {
    const { cards, approved, decision } = askedBefore(FIVE_MINUTES - 1);
    cards.answer(cards.awaiting(undefined), { approved: true }, 'Approved');
    expect(await decision).toBe(true);
    expect([...approved]).toEqual(['shop']);
  });

  test('then expires, and a later answer is told so', async () => {
    const { shown, cards, approved, decision } = askedBefore(FIVE_MINUTES);
    await expect(decision).rejects.toThrow('nobody approved it within 5 minutes');
    expect(shown).toMatchObject([{ status: 'expired' }]);
    for (const id of [undefined, shown[0]?.id]) expect(() => cards.awaiting(id)).toThrow('has expired');
    expect(approved.size).toBe(0);
  });

  test("is left to the user's own decide, which is asked once for an app", async () => {
    let asked = 0;
    const { shown, decider, decision } = ask({ decide: () => ++asked === 1 });
    expect([await decision, await decider.decide(request)]).toEqual([true, true]);
    expect(await decider.decide({ ...request, app: 'bank' })).toBe(false);
    expect([asked, shown]).toEqual([2, []]);
  });
});

test('of two open cards, the one that is reported is the one that an answer with no id goes to', () => {
  const task = { kind: 'workflow', cards: [], steps: [], notes: [], usage: { cost: 0 } } as unknown as LiveTask;
  const cards = new Cards(task.cards, () => {});
  cards.leave({ kind: 'question', text: 'Which size?', phone: 'alice' });
  cards.leave({ kind: 'sign-in', text: 'Sign in', phone: 'bob', fields: ['password'] });
  expect(openSignIn(task)).toMatchObject({ phone: 'bob' });

  for (const phone of ['alice', 'bob']) {
    const card = cards.awaiting(undefined);
    expect([card, openCard(task), reportOf(task).untrusted.card]).toMatchObject([{ phone }, { phone }, { phone }]);
    cards.answer(card, { text: 'Large' }, 'Large');
  }
  expect(openSignIn(task)).toBeUndefined();
});

test('the daily cap is announced once a call no longer fits, and lifted on the next day', async ({}, testInfo) => {
  let now = new Date(2031, 4, 6, 23).getTime();
  const ledger = Ledger.at(testInfo.outputPath());
  const purse = new Purse({ ledger, budgets: { dailyBudget: 1 }, attempt: 'live', now: () => now });
  const notices: (string | undefined)[] = [];
  const cap: Cap = new Cap(purse, { name: 'plain', price: { input: 1, output: 1 } }, () => notices.push(cap.notice));
  const need = { least: 0.6, most: 0.6, timeout: 1000 };

  await (await purse.reserve(need, signal))?.settle(0.6);
  await cap.check();
  expect(notices).toEqual([]);
  await expect(purse.reserve(need, signal)).rejects.toThrow('paused for today');
  await cap.check();
  now += 3_600_000;
  await cap.check();
  cap.close();
  expect(notices).toEqual([expect.stringContaining('Paused for today'), undefined]);
});

test.describe('the live picture', () => {
  const white = sharp({ create: { width: 20, height: 40, channels: 3, background: '#fff' } })
    .jpeg()
    .toBuffer();

  function feedOf(...faults: (Error | undefined)[]) {
    const taken = { count: 0 };
    const screenshot = async () => {
      const fault = faults[taken.count++];
      return fault ? Promise.reject(fault) : white;
    };
    const mask = { secrets: { isEmpty: true } } as ScreenMask;
    const feed = new Feed({ mask, device: () => ({ screenshot }) as Device, onResize() {}, async onFault() {} });
    return { feed, taken };
  }

  test('is taken once for all who ask together, and never while the agent has the phone', async () => {
    const { feed, taken } = feedOf();
    await Promise.all([feed.picture(), feed.picture()]);
    await feed.claim();
    await feed.claim();
    feed.unclaim();
    expect(await feed.picture()).toEqual(await white);
    expect(taken.count).toBe(1);
    feed.unclaim();
    await feed.picture();
    expect(taken.count).toBe(2);
  });

  test('keeps a crash for the goal, since the device will not tell of it again', async () => {
    const crash = new CrashError('The app crashed.', '');
    const { feed } = feedOf(crash);
    await feed.picture();
    expect([feed.takeCrash(), feed.takeCrash()]).toEqual([crash, undefined]);
  });

  test('goes dark on a secure screen', async () => {
    const { feed } = feedOf(undefined, new NoPictureError('the screen is secure'));
    await feed.refresh();
    await feed.refresh();
    await feed.claim();
    expect((await sharp(await feed.picture()).stats()).channels[0]?.max).toBeLessThan(70);
  });
});
