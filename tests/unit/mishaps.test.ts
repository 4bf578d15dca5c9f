import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { LimitError } from '../../dist/core/errors.js';
import { awaitDevice } from '../../dist/drive/silence.js';
import { Worker } from '../../dist/fixtures/worker.js';

const screen = [{ role: 'heading', name: 'Cart' }];
const KEY = { platform: 'web', kind: 'run', goal: 'Open the cart' };

/** A test that passes and records a flow, and then the start of another. */
async function recordIn({ flowsDir, outputDir }) {
  const infoOf = (testId) => {
    const ending = { status: 'passed', expectedStatus: 'passed' };
    return { testId, titlePath: ['cart.spec.ts', testId], file: '', project: { outputDir }, ...ending };
  };
  const [worker, first] = [new Worker(), infoOf('opens the cart')];
  await worker.attend(first);
  const book = await worker.openBook(first, { flowsDir, outputDir, projectDir: test.info().outputDir, update: 'new' });
  book.add(KEY, { route: { from: screen, steps: [], proof: screen } });
  await worker.attend(infoOf('comes next'));
  return { worker, file: book.fileOf(KEY) };
}

function unwritable() {
  writeFileSync(test.info().outputPath('file'), '');
  return test.info().outputPath('file', 'below');
}

test('a flow that cannot be saved fails the run and not the next test, and names its own', async ({}, testInfo) => {
  const { worker } = await recordIn({ flowsDir: unwritable(), outputDir: testInfo.outputPath('results') });
  await expect(worker.close()).rejects.toThrow(/cart\.spec\.ts › opens the cart\n +Cannot write .*open-the-cart/);
});

test('a flow is saved although the results cannot be written', async ({}, testInfo) => {
  const { worker, file } = await recordIn({ flowsDir: testInfo.outputPath('flows'), outputDir: unwritable() });
  await worker.close();
  expect(existsSync(file)).toBe(true);
});

test('a write that is cut short leaves the old file whole, and no other', ({}, testInfo) => {
  test.skip(process.platform === 'win32', 'Needs ulimit');
  const file = testInfo.outputPath('flow.yaml');
  writeFileSync(file, 'old');
  const module = new URL('../../dist/flows/store/replace.js', import.meta.url).href;
  const script = `import('${module}').then(({ replaceFile }) => replaceFile(process.argv[1], 'x'.repeat(9000)))`;
  const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, '-e', script, file]);
  expect(String(stderr)).toContain('EFBIG');
  expect([readFileSync(file, 'utf8'), readdirSync(testInfo.outputDir)]).toEqual(['old', ['flow.yaml']]);
});

test('time that runs out is put down to the device only if that has long been silent', async () => {
  const errorAfter = async (silence) => {
    const [time, readings] = [new AbortController(), [0, silence]];
    performance.now = () => readings.shift() ?? silence;
    const waiting = awaitDevice(time.signal, () => new Promise(() => {}));
    time.abort(new LimitError('The goal took too long.'));
    return waiting.catch(String).finally(() => Reflect.deleteProperty(performance, 'now'));
  };
  expect(await errorAfter(2500)).toBe('LimitError: The goal took too long.');
  expect(await errorAfter(20_000)).toMatch(/^DeviceError: The device did not answer for 20 s.*took too long/s);
});
