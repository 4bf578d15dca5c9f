import { randomUUID } from 'node:crypto';
import { readFile, readdir } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod/v4';
import { FlowError } from '../../core/errors.js';
import { parseJson } from '../../core/json.js';
import type { FlowKey, Route } from '../flow.js';
import type { WrittenFlow } from './format.js';
import { fileNameOf, shownPath } from './names.js';
import { cannotWrite, makeFolder, replaceFile } from './replace.js';
import { applyChange, isSameRoute } from './routes.js';
import { parseFlow, stringifyFlow } from './yaml.js';

/** The folder, in a run's results, where heals wait to be accepted. Playwright empties it before each run. */
export const HEALS_FOLDER = 'healed-flows';

const healSchema = z.object({ version: z.literal(1), flow: z.string(), was: z.string(), now: z.string() });

/** A mended route that is not in its flow's file yet. */
export interface Heal {
  /** The flow's file, from the project's folder, with forward slashes. */
  flow: string;
  key: WrittenFlow['key'];
  route: Route;
  replaces: Route;
}

export function healsFolderOf(outputDir: string, key: FlowKey): string {
  return path.join(outputDir, HEALS_FOLDER, key.platform, path.basename(fileNameOf(key), '.yaml'));
}

export async function writeHeal(folder: string, { flow, key, route, replaces }: Heal): Promise<void> {
  const [was, now] = [replaces, route].map((each) => stringifyFlow({ key, routes: [each] }));
  // A heal may build on an earlier one, so the names sort by time.
  const file = path.join(folder, `${Date.now()}-${randomUUID().slice(0, 8)}.json`);
  try {
    await makeFolder(folder);
    await replaceFile(file, `${JSON.stringify({ version: 1, flow, was, now }, null, 2)}\n`);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

export async function readHeal(file: string): Promise<Heal> {
  const shown = shownPath(file);
  const text = await readFile(file, 'utf8');
  const { data } = healSchema.safeParse(parseJson(text));
  const [was, now] = data ? [parseFlow(data.was, shown), parseFlow(data.now, shown)] : [];
  const [replaces, route] = [was?.routes[0], now?.routes[0]];
  if (!data || !now || !replaces || !route) throw new FlowError(`${shown} is not a heal that this release can read.`);
  return { flow: data.flow, key: now.key, route, replaces };
}

/** The heals of one flow, the oldest first. */
export async function readHeals(folder: string): Promise<Heal[]> {
  const names = await readdir(folder).catch(() => []);
  const files = names.filter((name) => name.endsWith('.json')).sort();
  return Promise.all(files.map((name) => readHeal(path.join(folder, name))));
}

export function fits(routes: Route[], { replaces }: Heal): boolean {
  return routes.some((route) => isSameRoute(route, replaces));
}

export function applyHeal(routes: Route[], heal: Heal): Route[] {
  return fits(routes, heal) ? applyChange(routes, heal) : routes;
}
