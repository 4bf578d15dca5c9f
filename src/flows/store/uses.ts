import { randomUUID } from 'node:crypto';
import { mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod/v4';
import { shortHash } from '../../core/digest.js';
import { parseJson } from '../../core/json.js';
import type { FlowBook } from './book.js';
import { portablePath } from './names.js';

/** The folder, in a run's results, that says which tests ran and which flows they used. `flows prune` goes by it. */
const USES_FOLDER = '.flows-used';

/** What one agent asked for, in a test or a hook. Its paths are from the project's folder. */
const useSchema = z.object({ testId: z.string(), files: z.array(z.string()) });

/** One try of a test, whether or not it had an agent. */
const attemptSchema = z.object({
  testId: z.string(),
  /** A hash of its spec. */
  spec: z.string(),
  /** Why it may need flows that it did not ask for, such as `failed`. */
  shortfall: z.string().optional(),
});

export type Use = z.output<typeof useSchema>;
export type Attempt = z.output<typeof attemptSchema>;

/** Says whether it could. No test fails for this: `flows prune` refuses a run of which it lacks a part. */
async function write(outputDir: string, entry: Use | Attempt): Promise<boolean> {
  const folder = path.join(outputDir, USES_FOLDER);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(path.join(folder, `${randomUUID()}.json`), JSON.stringify(entry));
    return true;
  } catch {
    return false;
  }
}

export function writeUse({ settings, used }: FlowBook, testId: string): Promise<boolean> {
  return write(settings.outputDir, { testId, files: [...used].map((file) => portablePath(settings.projectDir, file)) });
}

/** Call it once the test's uses are written, so that a test whose uses were lost is missing too. */
export async function writeAttempt(outputDir: string, attempt: Attempt): Promise<void> {
  await write(outputDir, attempt);
}

export async function hashOfSpec(file: string): Promise<string> {
  const source = await readFile(file, 'utf8').catch(() => '');
  return shortHash(source.replaceAll('\r\n', '\n'));
}

/** An entry that was cut short is left out. Its worker died, and so wrote no attempt after it. */
export async function readUses(outputDir: string): Promise<{ uses: Use[]; attempts: Attempt[] }> {
  const folder = path.join(outputDir, USES_FOLDER);
  const entries: unknown[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const text = await readFile(path.join(folder, name), 'utf8');
    entries.push(parseJson(text));
  }
  return {
    uses: entries.flatMap((entry) => useSchema.safeParse(entry).data ?? []),
    attempts: entries.flatMap((entry) => attemptSchema.safeParse(entry).data ?? []),
  };
}
