import { z } from 'zod/v4';
import { strictSchema } from '../../model/strict.js';
import type { Prompt } from '../ask.js';
import { TEXT_RULE } from './judge.js';
import { SCREEN_FORMAT } from './shared.js';

const STAKES = `Teams gate releases on this test, so hiding a bug is far worse than failing. When in doubt, answer "broken".`;

const targetAnswer = z.object({
  reason: z.string(),
  finding: z.enum(['reworded', 'covered', 'journey', 'broken']),
  ref: z.int().nullable(),
});

export const TARGET_HEALER: Prompt<z.output<typeof targetAnswer>> = {
  name: 'target',
  seat: 'actor',
  system: `A recorded test of a mobile app cannot find the element for its next step. Say why. ${STAKES} ${SCREEN_FORMAT}

Answer with a reason of one sentence, and a finding:
- "reworded": the same control is here, with the same purpose, under other words of the same language. ref is that control. Another item, another row, or another way to the same end is not the same control.
- "covered": an unrelated prompt, tip or ad is in the way. ref is the button that closes it and commits to nothing. An error is never this.
- "journey": the app works, but now takes other steps. ref is null.
- "broken": the control or its item is missing, or the app shows an error. ref is null.`,
  answer: targetAnswer,
  json: strictSchema(targetAnswer),
};

const checksAnswer = z.object({
  reason: z.string(),
  finding: z.enum(['reworded', 'covered', 'journey', 'broken']),
  matches: z.array(z.object({ ref: z.int(), text: z.string() })),
});

export const CHECK_HEALER: Prompt<z.output<typeof checksAnswer>> = {
  name: 'rewording',
  seat: 'judge',
  system: `A recorded test of a mobile app did not get what it expected. Say why. ${STAKES} ${SCREEN_FORMAT}

Answer with a reason of one sentence, a finding, and matches:
- "reworded": the app did the same as before, and says so in other words of the same language. For each expectation, in order, matches has the element that now says it: its ref, and as text ${TEXT_RULE}. Another item, number, state or outcome is not a rewording.
- "covered": an unrelated prompt, tip or ad hides the screen. matches has just the button that closes it and commits to nothing. An error is never this.
- "journey": the app works, but now takes other steps. matches is empty.
- "broken": anything else. matches is empty.`,
  answer: checksAnswer,
  json: strictSchema(checksAnswer),
};
