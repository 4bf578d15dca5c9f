import { setImmediate as tick } from 'node:timers/promises';
import { Commons } from '../../dist/agent/commons.js';
import { gather } from '../../dist/bridge/fleet.js';
import { DeviceHost } from '../../dist/bridge/host.js';
import { expectEnough } from '../../dist/bridge/pool/phones.js';
import { acquireBeside } from '../../dist/bridge/siblings.js';
import { DeviceError } from '../../dist/core/errors.js';
import { holdOf } from '../../dist/fixtures/hold.js';
import { Line } from '../../dist/fixtures/line.js';
import { Roster } from '../../dist/fixtures/roster.js';
import { parseTags } from '../../dist/fixtures/tags.js';
import { Waits } from '../../dist/fixtures/waits.js';
import { expect, settingsOf, test } from './pool-machine.js';

const { signal } = new AbortController();
const pool = settingsOf({ appium: 'http://127.0.0.1:1', devicePool: { a: { udid: 'a' }, b: { udid: 'b' } } });
const pair = () => [new DeviceHost(), new DeviceHost()];
const quiet = { signal, onWait() {} };

test('the tag takes a number, and leaves a label such as @device:pixel alone', () => {
  expect(parseTags(['@devices:3', '@devices:2', '@device:pixel', '@devices'])).toEqual({ devices: 2 });
  expect(() => parseTags(['@devices:0'])).toThrow('needs a whole number from 1 to 16');
  expect(() => parseTags(['@device:2'])).toThrow('Did you mean @devices:2?');
});

test('two workers that each hold one phone and need two are both served', async () => {
  const workers = [pair(), pair()];
  for (const hosts of workers) await gather(hosts.slice(0, 1), pool, quiet);
  const use = async (hosts) => {
    await gather(hosts, pool, quiet);
    const loans = await Promise.all(hosts.map((host) => host.retain(pool)));
    await Promise.all(hosts.map((host) => host.close()));
    return new Set(loans.map(({ phone }) => phone.name));
  };
  expect(await Promise.all(workers.map(use))).toEqual([new Set(['a', 'b']), new Set(['a', 'b'])]);
});

test('a phone that comes free is kept for the test that waits for two, and each goes back by itself', async () => {
  const [[first, second], both] = [pair(), pair()];
  await gather([first, second], pool, quiet);
  let waiting: Promise<void> | undefined;
  await new Promise((onWait) => (waiting = gather(both, pool, { signal, onWait })));
  await first.close();
  await expect(gather([first], pool, { ...quiet, wait: 1 })).rejects.toThrow('a goes to a worker that came earlier');
  await second.close();
  await waiting;
  await Promise.all(both.map((host) => host.close()));
});

test('a pool that is too small is an error without a wait', async () => {
  await expect(gather([...pair(), new DeviceHost()], pool, quiet)).rejects.toThrow(
    "@devices:3 asks for 3 phones at once, but the pool has only 2 for 'android': a, b.",
  );
});

test('a udid in the capabilities cannot stand for two phones of a grid', () => {
  const settings = settingsOf({ capabilities: { 'appium:udid': 'R58M' } });
  const phone = { name: 'any', platform: 'android', needsLease: false } as never;
  expect(() => expectEnough([phone], 2, settings)).toThrow("'appium:udid' in capabilities names one phone");
  expect(() => expectEnough([phone], 2, settingsOf({ capabilities: { 'appium:avd': 'Pixel' } }))).not.toThrow();
});

/** A host on a grid that has picked this phone for it. */
function hostOn(udid: string, more = {}) {
  const device = { driver: { capabilities: { udid } } };
  const phone = { needsLease: false, server: { address: 'the grid' } };
  return { acquire: async () => device, occupant: { device, phone }, ...more } as never;
}

test('a phone that the server has picked twice is refused, but emulators of two machines may share a name', async () => {
  const beside = (own, other) => acquireBeside(hostOn(own), pool, { others: [hostOn(other)], signal });
  await expect(beside('R58M', 'R58M')).rejects.toThrow("Two of the test's phones are the same one, R58M");
  await expect(beside('R58M', 'R58N')).resolves.toBeDefined();
  await expect(beside('emulator-5554', 'emulator-5554')).resolves.toBeDefined();
});

test('a further session that a grid does not give says that the test holds one already', async () => {
  const host = hostOn('', { acquire: () => Promise.reject(new DeviceError('No answer.')) });
  const beside = (others) => acquireBeside(host, pool, { others, signal });
  await expect(beside([hostOn('R58M')])).rejects.toThrow(/^No answer.\n\nThe test already has another session/);
  await expect(beside([])).rejects.toThrow(/^No answer.$/);
});

test("agents take turns, but a goal waits neither for its own agent's nor for the one that called it", async () => {
  const line = new Line();
  const log: string[] = [];
  const goal = (agent, name, within = (): Promise<unknown> => tick()) =>
    line.join(agent, async () => {
      log.push(`${name} begins`);
      await within();
      log.push(`${name} ends`);
    });
  await Promise.all([goal('bob', 'b'), goal('carol', 'c'), goal('carol', 'unawaited')]);
  expect(log.splice(0)).toEqual(['b begins', 'b ends', 'c begins', 'unawaited begins', 'c ends', 'unawaited ends']);
  await goal('bob', 'b', () => goal('carol', 'inner'));
  expect(log).toEqual(['b begins', 'inner begins', 'inner ends', 'b ends']);
});

test('agents are on one phone only where the spec says so', () => {
  const roster = new Roster(2);
  expect([roster.place('bob'), roster.place('main'), roster.place('carol', 'bob')]).toEqual([1, 0, 1]);
  expect(() => roster.place('dave')).toThrow(/No phone is left for "dave".*\nTag it @devices:3/);
  expect(() => roster.place('bob', 'main')).toThrow('cannot move');
  expect(() => roster.place('eve', 'bobb')).toThrow('There is no agent "bobb"');

  const named = new Roster(2, [{ name: 'alice', index: 0 }]);
  expect(named.place('alice')).toBe(0);
  expect(() => named.place('main')).toThrow("No phone is left for the test's own agent");
});

for (const limits of [{ dollars: { value: 0.03 } }, { tokens: { value: 8000 } }])
  test(`calls at the same time take turns, and together keep to the ${Object.keys(limits)[0]} of the test`, async () => {
    const commons = new Commons(limits);
    const quote = { model: { name: 'm', price: { input: 1, output: 4 } }, input: 1000, output: 6000, timeout: 1 };
    const call = async (agent, output?) => {
      const reservation = await commons.meterOf(agent).reserve(quote, signal);
      await tick();
      await reservation.settle({ input: 100, output: output ?? reservation.output });
      return reservation.output;
    };
    expect(await Promise.all([call('a', 10), call('b', 10)])).toEqual([6000, 6000]);
    const ends = await Promise.allSettled([call('a'), call('b'), call('c')]);
    expect(ends.at(-1)).toMatchObject({ reason: { name: 'LimitError' } });
    expect(commons.usage.cost).toBeLessThanOrEqual(limits.dollars?.value ?? Infinity);
    expect(commons.usage.inputTokens + commons.usage.outputTokens).toBeLessThanOrEqual(
      limits.tokens?.value ?? Infinity,
    );
  });

test("the test's clock stands until the last of several waits is over", async () => {
  const info = { timeout: 1000, setTimeout: (timeout) => void (info.timeout = timeout) };
  const hold = holdOf(info as never, signal);
  const ends: ((value?) => void)[] = [];
  const [first, second] = [0, 1].map(() => hold(() => new Promise((end) => ends.push(end))));
  ends[0]();
  await first;
  expect(info.timeout).toBe(0);
  ends[1]();
  await second;
  expect(info.timeout).toBeGreaterThanOrEqual(1000);
});

test('a failure stops a wait, unless the spec goes on from it or the value comes from another agent', async () => {
  const kept = {};
  const waits = new Waits((name) => kept[name], signal);
  const work = { agent: 'alice', title: 'Sign in', gives: undefined };
  const fail = () => waits.follow(work, () => Promise.reject(new Error('Wrong password'))).catch(() => {});
  const code = waits.until('code', {});
  await fail();
  await waits.follow({ ...work, gives: 'code' }, async () => Object.assign(kept, await tick({ code: 7 })));
  expect(await code).toBe(7);

  await fail();
  await expect(waits.until('pin', {})).rejects.toThrow('"Sign in" of "alice" failed:\n\nWrong password');
  await expect(waits.until('pin', { from: 'bob', timeout: 20 })).rejects.toThrow('No goal gave {{pin}} in');
});
