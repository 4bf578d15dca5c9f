import { randomUUID } from 'node:crypto';
import { mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod/v4';
import type { FlowBook } from './book.js';

/** The folder, in a run's results, that says which test used which flows. `flows prune` goes by it. */
const USES_FOLDER = '.flows-used';

const useSchema = z.object({
  version: z.literal(1),
  testId: z.string(),
  /** The test ran to its end, and so asked for every flow that it needs. */
  isComplete: z.boolean(),
  flowsDir: z.string(),
  files: z.array(z.string()),
});

export type Use = z.output<typeof useSchema>;

export async function writeUse({ settings, used }: FlowBook, test: Pick<Use, 'testId' | 'isComplete'>): Promise<void> {
  const folder = path.join(settings.outputDir, USES_FOLDER);
  const use: Use = { version: 1, ...test, flowsDir: settings.flowsDir, files: [...used] };
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, `${randomUUID()}.json`), JSON.stringify(use));
}

export async function readUses(outputDir: string): Promise<Use[]> {
  const folder = path.join(outputDir, USES_FOLDER);
  const names = await readdir(folder).catch(() => []);
  return Promise.all(
    names.map(async (name) => useSchema.parse(JSON.parse(await readFile(path.join(folder, name), 'utf8')))),
  );
}
