import { z } from 'zod/v4';
import { parseJson } from '../../core/json.js';

const VERSION = 1;
/** How every line begins. */
const OPENING = '{"version":';

const amount = z.number().min(0);
/** Milliseconds since 1970. */
const time = z.number();

const entrySchema = z.union([
  /** The most dollars that a call can cost, written before it is sent. By `until` its process `pid` has ended it. */
  z.object({
    kind: z.literal('reserve'),
    id: z.string(),
    amount,
    at: time,
    until: time,
    pid: z.int(),
    runner: z.string(),
  }),
  /** What that call did cost. */
  z.object({ kind: z.literal('settle'), id: z.string(), amount }),
  /** A try of a test has asked for money, in the worker that was started at `worker`. */
  z.object({ kind: z.literal('attempt'), attempt: z.string(), at: time, worker: time, runner: z.string() }),
]);

export type Entry = z.infer<typeof entrySchema>;

/** The line break comes first, so that a line that a kill has torn cannot swallow the next. */
export function lineOf(entry: Entry): string {
  return `\n${JSON.stringify({ version: VERSION, ...entry })}`;
}

/**
 * A torn line is skipped, which is safe: a torn reservation was never acted on, and a torn settlement leaves its
 * reservation standing in full. Anything else that cannot be read may be spending, so it throws.
 */
function entryIn(line: string): Entry | undefined {
  const json = parseJson(line);
  if (json === undefined && OPENING.startsWith(line.slice(0, OPENING.length))) return undefined;
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0;
  if (version > VERSION) throw new Error(`has the format ${version}, from a later release of this package`);
  const { data } = entrySchema.safeParse(json);
  if (!data || version !== VERSION) throw new Error('has a line that is not an entry');
  return data;
}

export function entriesIn(text: string): Entry[] {
  return text.split(/\r?\n/).flatMap((line) => entryIn(line) ?? []);
}
