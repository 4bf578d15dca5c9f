import { EventEmitter } from 'node:events';
import { expect, test } from '@playwright/test';
import { TestVideo } from '../../dist/fixtures/video.js';
import { ScreenMask } from '../../dist/screen/mask.js';

/** A passing and a failing run at each of the first three tries: nothing, recorded and dropped, or kept. */
const MODES = {
  off: '-- -- --',
  on: 'KK KK KK',
  'on-first-retry': '-- KK --',
  'retry-with-video': '-- KK --',
  'on-all-retries': '-- KK KK',
  'retain-on-failure': 'dK dK dK',
  'retain-on-first-failure': 'dK -- --',
  'retain-on-failure-and-retries': 'dK KK KK',
};

async function fateOf(option, retry: number, status: string): Promise<string> {
  const outputPath = (name: string) => test.info().outputPath(name);
  const testInfo = { retry, status, expectedStatus: 'passed', attachments: [], annotations: [], outputPath };
  let fate = '-';
  const stop = async () => {
    fate = 'd';
    return { mp4: Buffer.from('video') };
  };
  const video = new TestVideo(testInfo as never, option, new ScreenMask({ startsClear: true }));
  await video.start({ film: async () => ({ stop }) } as never, new EventEmitter() as never);
  await video.end();
  return testInfo.attachments.length ? 'K' : fate;
}

for (const [mode, expected] of Object.entries(MODES)) {
  test(`video '${mode}' records and keeps what it does in Playwright, as a word and in an object`, async () => {
    for (const option of [mode, { mode }]) {
      const fates = [];
      for (const retry of [0, 1, 2])
        fates.push((await fateOf(option, retry, 'passed')) + (await fateOf(option, retry, 'timedOut')));
      expect(fates.join(' ')).toBe(expected);
    }
  });
}
