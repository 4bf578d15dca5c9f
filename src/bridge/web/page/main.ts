// Runs inside the web page, in every frame: at document start if possible, and maybe more than once.
import type { Point } from '../../../core/geometry.js';
import type { ScreenSource } from '../../../screen/screen.js';
import type { PageReader } from './api.js';
import { delayEarlyDialogs } from './dialogs.js';
import { readScreen, type PageReading } from './read/screen.js';
import { comeToRest } from './rest/rest.js';
import { stampOfPage } from './rest/stamp.js';
import { watch } from './rest/watch.js';
import { mayHaveOpenedTab } from './windows.js';

const READER = '__mobileAgent';
const WATCH = Symbol.for('mobileAgent.watch');

let last: PageReading | undefined;
let lastStamp: string | undefined;

async function look(patience: number): Promise<ScreenSource> {
  watch(window);
  // A look that may not wait follows every picture, and mostly finds the page as it was.
  if (patience === 0 && last && lastStamp && lastStamp === stampOfPage()) return last.source;
  const still = await comeToRest(patience);
  last = readScreen();
  lastStamp = still ? stampOfPage() : undefined;
  return still ? last.source : { ...last.source, moving: true };
}

function elementAt(point: Point): Element | null {
  return last?.elementAt(point) ?? null;
}

/** The top frame does the reading, so it has to be the one that hears of a frame's handlers and requests. */
function watcher(): typeof watch {
  const outer: unknown = window.frameElement && Reflect.get(window.parent, WATCH);
  return typeof outer === 'function' ? (view) => outer(view) : watch;
}

if (!Object.hasOwn(globalThis, READER)) {
  const reader: PageReader = { look, elementAt, mayHaveOpenedTab };
  Object.defineProperties(globalThis, { [READER]: { value: reader }, [WATCH]: { value: watcher() } });
  if (document.readyState === 'loading') delayEarlyDialogs();
}
// Also when installed already: a new frame's window outlives its first, blank document.
Reflect.get(globalThis, WATCH)(window);
