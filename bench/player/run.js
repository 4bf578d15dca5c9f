// Weighs the player and times the opening of a long run, and fails if either is over its limit.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { ROOT } from '../../scripts/commands.js';
import { sampleRun } from './sample.js';

const STEPS = 200;
const ROUNDS = 5;
const MOST_KILOBYTES = 150;
const MOST_MILLISECONDS = 1000;

/** @param {string} file */
const built = (file) => import(pathToFileURL(path.join(ROOT, 'dist', file)).href);
const [{ playerPage }, { findChrome }] = await Promise.all([built('player/index.js'), built('bridge/web/binaries.js')]);

/** @param {string | Buffer} content */
const kilobytes = (content) => Buffer.byteLength(content) / 1000;

/** Runs in the page. Resolves to the time since navigation at which the step's picture has been decoded and drawn. */
async function opened() {
  await new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));
  while (!document.querySelector('main')) await new Promise(requestAnimationFrame);
  const picture = document.querySelector('main img');
  if (!(picture instanceof HTMLImageElement)) throw new Error('The player shows no picture.');
  await picture.decode();
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return performance.now();
}

/**
 * Each round has a new context, so that nothing is cached.
 * @param {string} file
 */
async function openingTimes(file) {
  const browser = await chromium.launch({ executablePath: findChrome() });
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    // Set up beforehand, so that the way to the browser and back is not counted.
    await page.addInitScript(`window.opened = (${opened.toString()})()`);
    await page.goto(pathToFileURL(file).href);
    times.push(Number(await page.evaluate('window.opened')));
    await page.close();
  }
  await browser.close();
  return times.sort((a, b) => a - b);
}

/**
 * @param {string} line
 * @param {boolean} isWithin
 */
function report(line, isWithin = true) {
  console.log(isWithin ? line : `${line} OVER`);
  if (!isWithin) process.exitCode = 1;
}

const long = await sampleRun(STEPS);
for (const run of [await sampleRun(10), long]) {
  const bare = kilobytes(await playerPage({ ...run, pictures: new Map() }));
  const line = `${run.record.usage.steps} steps without pictures: ${bare.toFixed(0)} KB (limit ${MOST_KILOBYTES})`;
  report(line, bare <= MOST_KILOBYTES);
}

const start = performance.now();
const html = await playerPage(long);
const making = performance.now() - start;
const each = kilobytes(Buffer.concat([...long.pictures.values()])) / STEPS;
report(
  `${STEPS} steps with pictures of ${each.toFixed(0)} KB: ${(kilobytes(html) / 1000).toFixed(1)} MB, made in ${making.toFixed(0)} ms`,
);

const file = path.join(ROOT, 'test-results/player/player.html');
mkdirSync(path.dirname(file), { recursive: true });
writeFileSync(file, html);
const times = (await openingTimes(file)).map(Math.round);
const median = times[ROUNDS >> 1] ?? NaN;
report(
  `It opens in ${median} ms (median of ${ROUNDS}, ${times[0]} to ${times.at(-1)}; limit ${MOST_MILLISECONDS})`,
  median < MOST_MILLISECONDS,
);
