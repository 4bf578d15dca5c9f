import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { FlowError, messageOf } from '../../core/errors.js';
import { digestIn, type FlowKey, type Route } from '../flow.js';
import { writeRoute, type WrittenFlow } from './format.js';
import { decode, parseFlow, stringifyFlow } from './yaml.js';

/** Leaves room for the hash and a lock's suffix within the 255 bytes of a file name, in any script. */
const SLUG_LENGTH = 48;
/** A screen that differs on every run would otherwise add a judgement to its flow each time. */
const MOST_DIGESTS = 20;

/** Words of any script, in a form that no file system changes: macOS would store "é" as two characters. */
function slugOf(goal: string): string {
  const words =
    goal
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return Array.from(words.join('-')).slice(0, SLUG_LENGTH).join('').replace(/-$/, '') || 'goal';
}

export function fileNameOf({ kind, goal, output, locale, variant, app }: WrittenFlow['key']): string {
  const identity = JSON.stringify([kind, goal.normalize('NFC'), output, locale, variant, app]);
  return `${slugOf(goal)}-${createHash('sha256').update(identity).digest('hex').slice(0, 8)}.yaml`;
}

export function fileOf(folder: string, key: FlowKey): string {
  return path.join(folder, key.platform, fileNameOf(key));
}

/** A path as a message shows it. */
export function shownPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith('..') ? file : relative.replaceAll(path.sep, '/');
}

export async function readFlow(file: string): Promise<WrittenFlow | undefined> {
  let text: string;
  try {
    text = decode(await readFile(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    const problem =
      code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8. Save it again as UTF-8.' : messageOf(error);
    throw new FlowError(`Cannot read ${shownPath(file)}: ${problem}`, { cause: error });
  }
  return parseFlow(text, shownPath(file));
}

/** A route to add to a flow, or to put in the place of another. */
export interface Change {
  route: Route;
  replaces?: Route;
}

export function isSameRoute(a: Route, b: Route): boolean {
  return JSON.stringify(writeRoute(a)) === JSON.stringify(writeRoute(b));
}

/** Two recordings of one start are rivals, and one is enough. Judgements of different screens are not. */
function occasionOf(route: Route): string {
  const { from, vars, claim } = route;
  return JSON.stringify(writeRoute({ from, vars, claim, judged: digestIn(route), steps: [], proof: [] }));
}

export function applyChange(routes: Route[], { route, replaces }: Change): Route[] {
  const isOld = (other: Route) => (replaces && isSameRoute(other, replaces)) || occasionOf(other) === occasionOf(route);
  const at = routes.findIndex(isOld);
  if (at !== -1) return routes.flatMap((other, index) => (index === at ? [route] : isOld(other) ? [] : [other]));
  const judgements = [...routes, route].filter(digestIn);
  return [...routes, route].filter((each) => !judgements.slice(0, -MOST_DIGESTS).includes(each));
}

/** Changes the file as it is now, under a lock, so that workers lose nothing of each other's. */
export async function updateFlow(
  file: string,
  key: WrittenFlow['key'],
  change: (routes: Route[]) => Route[],
): Promise<void> {
  const [{ lock }, { default: writeAtomically }] = await Promise.all([
    import('proper-lockfile'),
    import('write-file-atomic'),
  ]);
  try {
    await mkdir(path.dirname(file), { recursive: true });
    const release = await lock(file, {
      realpath: false,
      stale: 5000,
      retries: { retries: 60, minTimeout: 20, maxTimeout: 200 },
    });
    try {
      const old = (await readFlow(file))?.routes ?? [];
      const text = stringifyFlow({ key, routes: change(old) });
      if (text !== stringifyFlow({ key, routes: old })) await writeAtomically(file, text);
    } finally {
      await release();
    }
  } catch (error) {
    throw error instanceof FlowError
      ? error
      : new FlowError(`Cannot write ${shownPath(file)}: ${messageOf(error)}`, { cause: error });
  }
}
