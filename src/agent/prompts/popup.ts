import { z } from 'zod/v4';
import { strictSchema } from '../../model/strict.js';
import type { Prompt } from '../ask.js';
import { SCREEN_FORMAT } from './shared.js';

const answer = z.object({ reason: z.string(), popup: z.int().nullable(), refs: z.array(z.int()) });

export const POPUP: Prompt<z.output<typeof answer>> = {
  name: 'popup',
  seat: 'judge',
  system: `A test of a mobile app lists popups that may interrupt its goal. Say whether one of them is on the screen. It will be closed, so when in doubt, say none. ${SCREEN_FORMAT}

Answer with:
- reason: one sentence.
- popup: its number in the list. null if none is there, if the goal is about it, or if what is there reports an error or a failure, however alike it looks.
- refs: the popup's own title, texts and buttons, and nothing of the screen beneath it. Empty with null.`,
  answer,
  json: strictSchema(answer),
};
