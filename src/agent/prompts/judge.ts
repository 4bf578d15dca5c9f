import { z } from 'zod/v4';
import { strictSchema } from '../../model/strict.js';
import type { Prompt } from '../ask.js';
import { SCREEN_FORMAT } from './shared.js';

const evidenceSchema = z.object({ ref: z.int(), text: z.string(), byPosition: z.boolean().default(false) });

const answer = z.object({
  reason: z.string(),
  verdict: z.enum(['yes', 'no', 'unsure', 'scroll']),
  evidence: z.array(evidenceSchema),
  absent: z.array(z.string()).default([]),
  basis: z.enum(['evidence', 'judgement', 'picture']).default('evidence'),
  unchanged: z.boolean().default(false),
  asks: z.boolean().default(false),
});

export type JudgeAnswer = z.output<typeof answer>;

export const TEXT_RULE = `the element's whole "text", with {{name}} where it shows a var's value, and {{*}} for any part that the sentence does not fix and that may differ on another run or with other values (an order number, a date, a price, a count, a person's name)`;

const system = `You are the judge in a test of a mobile app. Given a Goal, say whether it was reached. Given a Claim, say whether the screen shows it. Go by what the app shows, now and in the effect after each step's arrow, not by what a step tried. A goal that expects a refusal is reached when the app refuses. An error, or a wrong item or amount, means no. ${SCREEN_FORMAT}

Code checks your evidence now, and again on every later run in your place, as it does each step's effect. So cite all that the sentence asks for, such that the check would fail on a broken app, and nothing that it does not ask for.

Answer with:
- reason: one sentence.
- verdict: "yes" or "no". "scroll" if you need the part of the page that is out of view. "unsure" if the screen cannot tell, as when it is loading.
- evidence: the elements that settle it, at least one, for a "no" too. For a Goal, they include something that its steps brought about. If the sentence speaks of a place in the app, or anything is absent, include the screen's heading. An element's value, state and row are checked with it, a value that is a var's as that var, and case is ignored. Citing a list checks its number of rows. A toast is sound evidence, even once it has gone.
  - text: ${TEXT_RULE}. For a field, picker or slider give its label, or a pattern for its value if that will vary.
  - byPosition: true if the sentence picks its row by place (first, newest, last).
- absent: words or {{vars}} that must be nowhere on the page. Only when an item was to be removed or renamed, or a claim is false because something is missing. Having left a screen needs none.
- basis: "evidence" if the above settles it. "judgement" if it rests on an opinion, a comparison, a sum, or an absence that has no fixed words ("no error"); then also cite any text that will vary, with {{*}}. "picture" if only the picture shows it.
- unchanged: true only if the Goal needs no lasting change: it was so from the start, or it asks only to look, or to go and come back. Opening a screen is a change.
- asks: true only if the Goal also asks a question. Someone else will answer it: judge whether the screen holds the answer.`;

export const JUDGE: Prompt<JudgeAnswer> = {
  name: 'verdict',
  seat: 'judge',
  system,
  answer,
  json: strictSchema(answer),
};
