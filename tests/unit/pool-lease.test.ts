import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { poolFolder } from '../../dist/bridge/pool/folder.js';
import { Lease, type Wish } from '../../dist/bridge/pool/lease.js';
import { expect, test } from './pool-machine.js';

const LEASE = new URL('../../dist/bridge/pool/lease.js', import.meta.url).href;

/** Asks for a lease. `queued` resolves once it has found that it has to wait. */
function ask(owner: string, keys: string[], more: Partial<Wish> = {}) {
  let onBusy!: Wish['onBusy'];
  const queued = new Promise<string[]>((resolve) => (onBusy = (holders) => resolve(holders.map((each) => each.owner))));
  return {
    queued,
    lease: Lease.take({ keys, count: 1, owner, signal: new AbortController().signal, onBusy, ...more }),
  };
}

function inProcess(code: string) {
  const prelude = `import { Lease } from '${LEASE}'; import fs from 'node:fs';
    const take = () => Lease.take({ keys: ['a'], count: 1, owner: 'child', signal: new AbortController().signal, onBusy() {} });`;
  return spawn(process.execPath, ['--input-type=module', '-e', prelude + code], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

test('waiters are served in the order they came, and a holder that asks again goes last', async () => {
  const held = await ask('holder', ['a']).lease;
  const order: string[] = [];
  const served: Promise<void>[] = [];
  for (const owner of ['first', 'second', 'third', 'holder']) {
    if (owner === 'holder') await held.release();
    const { queued, lease } = ask(owner, ['a']);
    served.push(lease.then((taken) => (order.push(owner), taken.release())));
    if (owner !== 'holder') expect(await queued).toEqual(['holder']);
  }
  await Promise.all(served);
  expect(order).toEqual(['first', 'second', 'third', 'holder']);
});

test('a lease is wanted only by one who waits for that phone, and no longer once the wait is aborted', async () => {
  const [a, b] = [await ask('one', ['a']).lease, await ask('two', ['a', 'b']).lease];
  const ending = new AbortController();
  const { queued, lease } = ask('three', ['b'], { signal: ending.signal });
  await queued;
  expect([await a.isWanted(), await b.isWanted()]).toEqual([false, true]);
  ending.abort(new Error('The test ended'));
  await expect(lease).rejects.toThrow('The test ended');
  expect(await b.isWanted()).toBe(false);
  await Promise.all([a.release(), b.release()]);
  expect(readdirSync(poolFolder())).toEqual([]);
});

test('several phones come all at once, and later takers of one do not starve that wish', async () => {
  const held = await ask('holder', ['a']).lease;
  const pair = ask('pair', ['a', 'b'], { count: 2 });
  await pair.queued;
  const single = ask('single', ['b']);
  expect(await single.queued).toEqual([]);
  await held.release();
  const both = await pair.lease;
  expect(both.keys).toEqual(['a', 'b']);
  await both.release();
  await (await single.lease).release();
});

test('a holder that is stuck keeps its lease, and one that is killed loses it to just one taker', async () => {
  const child = inProcess(
    "await take(); fs.writeSync(1, 'held'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);",
  );
  try {
    await once(child.stdout, 'data');
    // More looks than a socket's backlog holds.
    for (let look = 0; look < 600; look++) expect(await Lease.claim(['a'], 'other')).toBeUndefined();
  } finally {
    child.kill('SIGKILL');
  }
  const takers = [ask('one', ['a']), ask('two', ['a'])];
  const winner = await Promise.race(takers.map(({ lease }) => lease));
  await Promise.race(takers.map(({ queued }) => queued));
  expect(await winner.isWanted()).toBe(true);
  await Promise.all(takers.map(async ({ lease }) => (await lease).release()));
  expect(readdirSync(poolFolder())).toEqual([]);
});

test('processes that scramble for one phone never hold it together', async ({ machine }) => {
  const log = path.join(machine, 'log');
  const scramble = `for (let held = 0; held < 15; ) {
    const lease = held % 5 ? await Lease.claim(['a'], 'child') : await take();
    await new Promise((resolve) => setTimeout(resolve, lease ? 0 : Math.random() * 20));
    if (!lease) continue;
    fs.appendFileSync(${JSON.stringify(log)}, '(');
    await new Promise((resolve) => setTimeout(resolve, 3));
    fs.appendFileSync(${JSON.stringify(log)}, ')');
    await lease.release();
    held++;
  }`;
  await Promise.all([1, 2, 3, 4].map(() => once(inProcess(scramble), 'exit')));
  expect(readFileSync(log, 'utf8')).toBe('()'.repeat(60));
});

test('a folder that cannot be used says what to do', async () => {
  writeFileSync(poolFolder(), '');
  await expect(ask('one', ['a']).lease).rejects.toThrow('Make it writable, or set TMPDIR');
});
