import { z } from 'zod/v4';
import { strictSchema } from '../../model/strict.js';
import type { Prompt } from '../ask.js';
import { SCREEN_FORMAT } from './shared.js';

const answer = z.object({
  reason: z.string(),
  verdict: z.enum(['right', 'wrong']),
  evidence: z.array(z.object({ ref: z.int(), text: z.string() })),
});

export type CheckerAnswer = z.output<typeof answer>;

const system = `Someone has read an answer off the screen of a mobile app, for a test. Check it against the screen as it is now. It is right if it is what was asked for, the screen bears it out, and no row is left out or added. Whether the app is right is not the question, and a clock may have moved on. ${SCREEN_FORMAT}

Answer with:
- reason: one sentence. If it is wrong, say what the screen shows.
- verdict: "right" or "wrong".
- evidence: the elements that the answer follows from, each with its whole "text". Code checks them, and works out any number again from theirs. So for a sum or a difference cite each number that goes into it, and for a count each thing counted, or their list. For a long list that was only copied, cite the list, and for something missing, the screen's heading.`;

export const CHECKER: Prompt<CheckerAnswer> = {
  name: 'check',
  seat: 'judge',
  system,
  answer,
  json: strictSchema(answer),
};
