import { z } from 'zod/v4';
import type { Shape } from '../../core/shape.js';
import { wireSchema } from '../../model/output/index.js';
import { orNull, strictObject, strictSchema } from '../../model/strict.js';
import type { Prompt } from '../ask.js';
import { SCREEN_FORMAT } from './shared.js';

const found = z.enum(['yes', 'no', 'scroll']);
const answer = z.object({ reason: z.string(), found, output: z.unknown() });

export type ReaderAnswer = z.output<typeof answer>;

const system = `You read data off the screen of a mobile app, for a test. Report what the app shows, even if it looks wrong. Never correct, guess or invent. ${SCREEN_FORMAT}

Answer with:
- reason: one sentence.
- found: "yes". "scroll" if you need the part of the page that is out of view. "no" if the screen does not have it; the output is then null.
- output: each value, with the ref of the one element that shows it.
  - Copy text, or the part of it that is asked for, with no words of your own unless an opinion is asked for. Give a number without its unit, and a date as ISO.
  - A count of rows has the ref of their list. A value that you worked out or judged has the ref null.
  - A list has every row that is asked for, in order, also those that look alike.`;

export function readerOf(shape: Shape): Prompt<ReaderAnswer> {
  const json = strictObject({
    reason: { type: 'string' },
    found: strictSchema(found),
    output: orNull(wireSchema(shape)),
  });
  return { name: 'reading', seat: 'actor', system, answer, json, outputTokens: 16_000 };
}
