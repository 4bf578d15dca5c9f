import { readFileSync } from 'node:fs';
import type { ScreenSource } from '../../screen/screen.js';
import { COMMAND_TIMEOUT } from '../appium/session.js';
import { keepChooserShut } from './chooser.js';
import type { Chrome } from './chrome.js';
import type { PageReader } from './page/api.js';

/** The page's global object, once the reader is in it. */
export interface ReaderGlobal {
  __mobileAgent?: PageReader;
}

export interface Reading {
  source: ScreenSource;
  /** A screenshot's pixels to one touch unit. */
  zoom: number;
  /** When the document was made, which tells it from the one before. */
  born: number;
  mayHaveOpenedTab: boolean;
}

let bundle: string | undefined;

function readerScript(): string {
  return (bundle ??= readFileSync(new URL('./page.bundle.js', import.meta.url), 'utf8'));
}

/** The reader watches requests, so it has to be there before the app's scripts. A file picker would be out of its sight. */
export async function installReader(chrome: Chrome): Promise<void> {
  await chrome.send('Page.addScriptToEvaluateOnNewDocument', { source: readerScript() });
  await keepChooserShut(chrome);
}

/** Resolves to undefined when something got in the way, such as a dialog or a new tab, and another try is due. */
export async function read(chrome: Chrome, patience: number, evenIfHidden: boolean): Promise<Reading | undefined> {
  const expression = `(${readInPage.toString()})(${patience}, ${evenIfHidden})`;
  const answer = await chrome.evaluate<string | null>(expression, patience + COMMAND_TIMEOUT);
  if (answer === null) await chrome.evaluate(`${readerScript()};void 0`);
  return answer ? (JSON.parse(answer) as Reading) : undefined;
}

/** Null without a reader. The reading travels as one string, which DevTools and chromedriver pass on fastest. */
async function readInPage(patience: number, evenIfHidden: boolean): Promise<string | null | undefined> {
  const reader = (globalThis as ReaderGlobal).__mobileAgent;
  if (!reader) return null;
  // A tab behind another draws no frames, so waiting for it to come to rest would use up all the patience.
  if (document.hidden && !evenIfHidden) return undefined;
  const done = new AbortController();
  const covered = new Promise<undefined>((resolve) => {
    document.addEventListener('visibilitychange', () => resolve(undefined), { signal: done.signal });
  });
  const source = await Promise.race([reader.look(patience), covered]).finally(() => done.abort());
  if (!source) return undefined;
  const zoom = devicePixelRatio * (visualViewport?.scale ?? 1);
  const reading: Reading = {
    source: { ...source, app: location.origin },
    zoom,
    born: performance.timeOrigin,
    mayHaveOpenedTab: reader.mayHaveOpenedTab(),
  };
  return JSON.stringify(reading);
}
