import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FlowError } from '../../core/errors.js';
import type { Route } from '../flow.js';
import type { WrittenFlow } from './format.js';
import { fileNameOf, shownPath } from './names.js';
import { cannotWrite, makeFolder, replaceFile } from './replace.js';
import { decode } from './source.js';
import { faultAt, parseFlow, stringifyFlow } from './yaml.js';

const LOCK = {
  realpath: false,
  /** A lock that has not been touched for this long was left by a process that was killed. */
  stale: 5000,
};
const LOCK_WAIT = { total: 20_000, between: 50 };
/** Windows refuses a lock with one of the last two while its holder is removing it. */
const BUSY = process.platform === 'win32' ? ['ELOCKED', 'EPERM', 'EBUSY'] : ['ELOCKED'];

/** A flow, and the text that it was read from. */
export interface FlowFile {
  flow: WrittenFlow;
  text: string;
}

/** Reads a flow, whatever its file is called. Undefined when there is no such file. */
export async function loadAnyFlow(file: string): Promise<FlowFile | undefined> {
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw new FlowError(`Cannot read ${shownPath(file)}: ${error.message}`, { cause: error });
  });
  if (!bytes) return undefined;
  const { text, badLine } = decode(bytes);
  if (badLine) throw faultAt(`${shownPath(file)}:${badLine}`, 'The file is not UTF-8.', 'Save it again as UTF-8.');
  return { flow: parseFlow(text, shownPath(file)), text };
}

/** A test finds a flow by its name alone, so one that holds another key would replay the steps of another goal. */
export async function loadFlow(file: string): Promise<FlowFile | undefined> {
  const loaded = await loadAnyFlow(file);
  const name = loaded && fileNameOf(loaded.flow.key);
  if (!loaded || name === path.basename(file).normalize('NFC')) return loaded;
  const line = loaded.text.split('\n').findIndex((each) => /^\s*["']?goal\b/.test(each)) + 1 || 1;
  throw faultAt(
    `${shownPath(file)}:${line}`,
    "The file's name does not match its kind, goal, output, locale, variant and app.",
    `Undo the edit, or rename the file to ${name} if the spec has changed in the same way.`,
  );
}

export async function readFlow(file: string): Promise<WrittenFlow | undefined> {
  return (await loadFlow(file))?.flow;
}

/** The file's text once it holds this flow. It stays just as it is if it does already. */
export function rewrite(old: FlowFile | undefined, flow: WrittenFlow): string {
  return old && stringifyFlow(old.flow) === stringifyFlow(flow) ? old.text : stringifyFlow(flow, old?.text);
}

/** A unified diff, as `git apply` takes it. */
export async function diffOf(name: string, was: string, now: string): Promise<string> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  const options = { headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(`a/${name}`, `b/${name}`, was, now, undefined, undefined, options);
}

/** The library's own retries would also wait for a disk that is full or read-only. */
export async function lockFile(file: string): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  const deadline = performance.now() + LOCK_WAIT.total;
  for (;;) {
    try {
      return await lock(file, LOCK);
    } catch (error) {
      if (!BUSY.includes((error as NodeJS.ErrnoException).code ?? '') || performance.now() > deadline) throw error;
      await sleep(LOCK_WAIT.between * (0.5 + Math.random()));
    }
  }
}

/** Changes the file as it is now, under a lock, so that workers lose nothing of each other's. */
export async function updateFlow(
  file: string,
  key: WrittenFlow['key'],
  change: (routes: Route[]) => Route[],
): Promise<void> {
  try {
    await makeFolder(path.dirname(file));
    const release = await lockFile(file);
    try {
      const old = await loadFlow(file);
      const text = rewrite(old, { key, routes: change(old?.flow.routes ?? []) });
      if (text !== old?.text) await replaceFile(file, text);
    } finally {
      await release();
    }
  } catch (error) {
    throw error instanceof FlowError ? error : cannotWrite(file, error);
  }
}
