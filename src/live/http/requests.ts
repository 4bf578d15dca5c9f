// What a client may send. Each parses to the type that `Live` takes.
import { z } from 'zod/v4';
import type { Gesture } from '../../agent/companion/companion.js';
import { KEYS } from '../../core/keys.js';
import { EFFORTS } from '../../core/settings.js';
import type { Answer, SaveRequest, TaskRequest } from '../live.js';
import { mustBeOneOf } from './validate.js';

/** Under the five minutes after which Node's fetch gives up on an answer. */
const LONGEST_WAIT = 240;

/** Room for 10 MB of files, which base64 makes a third larger, and for the rest of a task. */
export const TASK_LIMIT = 14 * 1024 * 1024;

const name = z.string().min(1);
const words = z.string().trim().min(1);
const point = z.strictObject({ x: z.number().min(0), y: z.number().min(0) });
const card = name.optional().describe("The card's id. Defaults to the one that is open.");

const file = z
  .strictObject({
    name: name.regex(/^(?!\.\.?$)[^/\\\0]+$/, { error: "must be a file's name, with no folder." }),
    base64: z.base64({ error: "must be the file's content in base64, with its padding and no line breaks." }),
    mimeType: name.optional().describe('What the app is told. Defaults to the type of the content.'),
  })
  .transform(({ base64, ...rest }) => ({ ...rest, buffer: Buffer.from(base64, 'base64') }));

export const taskRequest = z.strictObject({
  goal: words.describe('What to do or find out, in a sentence. It may name vars and secrets, as {{name}}.'),
  chat: name.optional().describe('Goes on in this chat. Without it a chat is opened, which resets the app.'),
  phone: name.optional().describe('For a new chat. Defaults to the first phone that is not view-only.'),
  phones: z.array(name).optional().describe('Further phones. Defaults to those that the goal names.'),
  effort: z.enum(EFFORTS).optional().describe('How hard the model thinks.'),
  files: z.array(file).optional().describe('For the agent to read or upload: 10 MB in all.'),
  vars: z.record(name, z.union([z.string(), z.number()], { error: 'must be text or a number.' })).optional(),
  secrets: z.record(name, name).optional().describe('Vars that no model, picture or file gets.'),
}) satisfies z.ZodType<TaskRequest>;

const answer = z.union([
  z.strictObject({ text: z.string() }),
  z.strictObject({ fields: z.record(z.string(), z.string()) }),
  z.strictObject({ choice: z.enum(['skip', 'again', 'start', 'decline']) }),
  z.strictObject({ choice: z.literal('change'), text: z.string() }),
  z.strictObject({ approved: z.boolean() }),
]) satisfies z.ZodType<Answer>;

// Its fields are checked one by one before they are as a whole, since a union could not say which is wrong.
export const answerRequest = z
  .strictObject({
    card,
    text: words.optional().describe('For a question, or with the choice "change".'),
    fields: z
      .record(name, z.string())
      .optional()
      .describe("For a sign-in, by the card's fields. The values are secrets."),
    choice: z
      .enum(['skip', 'again', 'start', 'change', 'decline'])
      .optional()
      .describe('"skip" or "again" when the agent is stuck or the screen frozen. The others are for a plan.'),
    approved: z.boolean().optional().describe('For an approval.'),
  })
  .transform(({ card, ...given }, context) => {
    const parsed = answer.safeParse(given);
    if (parsed.success) return { card, answer: parsed.data };
    context.addIssue(
      given.choice === 'change' && given.text === undefined
        ? { code: 'custom', path: ['text'], message: 'is missing. With the choice "change", it says what to change.' }
        : { code: 'custom', message: 'must have one of "text", "fields", "choice" and "approved".' },
    );
    return z.NEVER;
  });

const GESTURES = ['tap', 'doubleTap', 'longPress', 'swipe', 'type', 'press', 'back', 'home', 'launch'];

export const gestureRequest = z.discriminatedUnion(
  'do',
  [
    z.strictObject({ do: z.enum(['tap', 'doubleTap', 'longPress']), at: point }),
    z.strictObject({ do: z.literal('swipe'), from: point, to: point }),
    z.strictObject({ do: z.literal('type'), text: z.string(), secret: z.boolean().optional() }),
    z.strictObject({ do: z.literal('press'), key: z.enum(KEYS) }),
    z.strictObject({ do: z.enum(['back', 'home']) }),
    z.strictObject({ do: z.literal('launch'), app: name.optional().describe('Defaults to the app under test.') }),
  ],
  {
    error: ({ code, input }) =>
      code === 'invalid_union' ? mustBeOneOf(GESTURES, (input as { do?: unknown }).do) : undefined,
  },
) satisfies z.ZodType<Gesture>;

export const saveRequest = z.strictObject({
  file: words.optional().describe('From the test folder. Defaults to a free name that is made from the title.'),
  title: words.optional().describe("The test's title."),
  tasks: z
    .array(name)
    .optional()
    .describe(
      'Their ids. Defaults to those that passed since the app was last reset, or that have just failed a rehearsal.',
    ),
}) satisfies z.ZodType<SaveRequest>;

export const nothing = z.strictObject({});
export const chatRequest = z.strictObject({ phone: name });
export const steerRequest = z.strictObject({ text: words });
export const approveRequest = z.strictObject({ card, approved: z.boolean() });
export const takeOverRequest = z.strictObject({
  chat: name.optional().describe('Between goals, the gestures go to this chat as a task of their own.'),
});
export const handBackRequest = z.strictObject({ note: z.string().optional().describe('For the agent.') });

export const waitQuery = z.strictObject({
  wait: z.coerce
    .number({ error: `must be a number of seconds, from 0 to ${LONGEST_WAIT}.` })
    .min(0)
    .max(LONGEST_WAIT)
    .optional()
    .describe('Holds the answer for up to this many seconds, until the task ends or needs an answer.'),
});
