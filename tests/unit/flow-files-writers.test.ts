import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import type { Route } from '../../src/flows/flow.js';
import { FlowBook } from '../../src/flows/store/book.js';
import { readFlow, updateFlow } from '../../src/flows/store/files.js';
import { fileOf } from '../../src/flows/store/names.js';
import { stringifyFlow } from '../../src/flows/store/yaml.js';
import { KEY, routeOf, SAMPLE, save } from './flow-samples.js';

const FILES = new URL('../../dist/flows/store/files.js', import.meta.url).href;

/** Runs code in a process of its own, where `update(change)` changes the file. */
async function elsewhere(file: string, code: string): Promise<number | null> {
  const source = `import { updateFlow } from ${JSON.stringify(FILES)};
    const update = (change) => updateFlow(${JSON.stringify(file)}, ${JSON.stringify(KEY)}, change);
    ${code}`;
  const [exitCode] = await once(
    spawn(process.execPath, ['--input-type=module', '-e', source], { stdio: 'inherit' }),
    'exit',
  );
  return exitCode;
}

const startsIn = async (file: string) => (await readFlow(file))!.routes.map(({ from }) => from[0].name);

test('processes that update one flow at once lose nothing', async () => {
  test.slow();
  const file = fileOf(test.info().outputPath(), KEY);
  const starts = ['a', 'b', 'c', 'd'].map((writer) => [1, 2, 3, 4, 5, 6].map((turn) => `${writer}${turn}`));
  const exitCodes = await Promise.all(
    starts.map((own) => {
      const routes = JSON.stringify(own.map((from) => routeOf({ from })));
      return elsewhere(file, `for (const route of ${routes}) await update((old) => [...old, route]);`);
    }),
  );

  expect(exitCodes).toEqual([0, 0, 0, 0]);
  expect((await startsIn(file)).sort()).toEqual(starts.flat());
  expect(readdirSync(path.dirname(file))).toEqual([path.basename(file)]);
});

test('a lock left by a killed process is overcome', async () => {
  test.slow();
  const file = save(test.info().outputPath(), SAMPLE);
  await elsewhere(file, `await update(() => process.kill(process.pid, 'SIGKILL'));`);
  expect(readdirSync(path.dirname(file))).toHaveLength(2);
  expect(readFileSync(file, 'utf8')).toBe(SAMPLE);

  await updateFlow(file, KEY, (old) => [...old, routeOf({ from: 'Search' })]);
  expect(await startsIn(file)).toEqual(['Products', 'Search']);
  expect(readdirSync(path.dirname(file))).toHaveLength(1);
});

test('a route recorded anew replaces the one for its start, though a landmark differs, and no other', async () => {
  const startingAt = (...names: string[]): Route => ({
    ...routeOf(),
    from: names.map((name) => ({ role: 'button', name })),
  });
  const [old, other, anew] = [startingAt('a', 'b', 'c'), startingAt('a', 'y', 'z'), startingAt('a', 'b', 'd')];
  const dir = test.info().outputPath();
  const file = save(dir, stringifyFlow({ key: KEY, routes: [old, other] }));
  const book = new FlowBook({ flowsDir: dir, outputDir: dir, projectDir: dir, update: 'all' });

  expect(await book.routes(KEY)).toEqual([]);
  book.add(KEY, { route: anew });
  await book.commit();
  expect((await readFlow(file))?.routes).toEqual([anew, other]);
});
