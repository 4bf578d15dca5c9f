import { z } from 'zod/v4';
import { parseJson } from '../../core/json.js';

/**
 * One JSON value a line: a header, then each file that is written, in order. It is only ever added to, and a file is
 * listed before it is written, so a process that is killed leaves nothing that is not listed.
 */
export const MANIFEST = 'manifest.jsonl';
const FORMAT = { format: 'playwright-mobile-agent trace', version: 1 } as const;

const header = z.object({
  format: z.literal(FORMAT.format),
  version: z.literal(FORMAT.version),
  written: z.iso.datetime(),
});
/** A trace has no folders within it, so a name that could lead anywhere else is none of ours. */
const listing = z.object({ file: z.string().regex(/^\w[^/\\:]*$/) });

interface Manifest {
  written: Date;
  files: string[];
}

export function headerLine(title: string, written: Date): string {
  return `${JSON.stringify({ ...FORMAT, title, written })}\n`;
}

export function fileLine(file: string): string {
  return `${JSON.stringify({ file })}\n`;
}

/** Undefined for a text that is no manifest of this version. */
export function parseManifest(text: string): Manifest | undefined {
  const [first, ...rest] = text.split('\n').map(parseJson);
  const { data } = header.safeParse(first);
  const files = rest.flatMap((line) => listing.safeParse(line).data?.file ?? []);
  return data && { written: new Date(data.written), files };
}
