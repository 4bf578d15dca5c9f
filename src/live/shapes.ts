// What live mode shows and stores. The page, the REST API with its description, MCP and the chat files all use these.
import { z } from 'zod/v4';
import { RISKS } from '../core/risk.js';
import { EFFORTS } from '../core/settings.js';

const moment = z.iso.datetime();
const point = z.object({ x: z.number(), y: z.number() });
const size = z.object({ width: z.number(), height: z.number() });

export const usageShape = z.object({
  calls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cost: z.number().describe('In dollars. It stays 0 for a model with no known price.'),
  steps: z.int(),
});

export const phoneShape = z.object({
  name: z.string(),
  platform: z.enum(['android', 'ios', 'web']),
  model: z.string().optional(),
  viewOnly: z.boolean(),
  status: z
    .enum(['off', 'starting', 'ready', 'working', 'manual', 'failed'])
    .describe('"manual" while a person has taken over. A phone that is "off" starts when it is first needed.'),
  detail: z.string().optional().describe('What a start waits for, or why it failed.'),
  size: size.optional().describe('Of the screen, in the units of gestures.'),
});

export const stepShape = z.object({
  title: z.string(),
  by: z.enum(['model', 'replayed', 'healed', 'person', 'finding']).describe('A finding is a proof or an answer.'),
  at: moment,
  phone: z.string(),
  thought: z.string().optional(),
  effect: z.string().optional(),
  picture: z.string().optional().describe("Its name among the chat's pictures. Retention may have removed it."),
  size: size.optional(),
  marks: z.object({ boxes: z.array(point.extend(size.shape)), path: z.array(point) }).optional(),
});

export const messageShape = z.object({
  id: z.string(),
  text: z.string(),
  at: moment,
  status: z.enum(['waiting', 'read']).describe('One that the task ends without reading becomes the next task.'),
});

const card = {
  id: z.string(),
  at: moment,
  text: z.string(),
  phone: z.string().optional().describe('The one that it is about. Unset for a plan.'),
  status: z.enum(['open', 'answered', 'expired', 'closed']).describe('"closed" when it needs no answer any more.'),
  answer: z.string().optional().describe('In words. It never holds a secret.'),
};

export const cardShape = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('question'), ...card }),
  z.object({ kind: z.literal('sign-in'), ...card, fields: z.array(z.string()) }),
  z.object({ kind: z.literal('locked'), ...card }),
  z.object({ kind: z.literal('approval'), ...card, risk: z.enum(RISKS), app: z.string(), expires: moment }),
  z.object({ kind: z.enum(['stuck', 'frozen']), ...card }),
  z.object({
    kind: z.literal('plan'),
    ...card,
    steps: z.array(z.object({ phone: z.string(), goal: z.string(), gives: z.string().optional() })),
    yaml: z.string().describe('The plan as a workflow file.'),
  }),
]);

export const taskShape = z.object({
  id: z.string(),
  chat: z.string(),
  phone: z.string(),
  kind: z
    .enum(['goal', 'workflow', 'manual', 'reset'])
    .describe('"manual" holds what a person did between goals, and "reset" marks a fresh start of the app.'),
  goal: z.string().describe('As it was sent.'),
  effort: z.enum(EFFORTS).optional(),
  files: z.array(z.string()),
  created: moment,
  status: z
    .enum(['queued', 'working', 'waiting', 'passed', 'partial', 'failed', 'cancelled', 'interrupted'])
    .describe(
      '"waiting" while a card is open or a person has the phone. "partial" if a step was skipped and the rest passed. "interrupted" by the end of the server.',
    ),
  plan: z.array(z.string()).optional(),
  steps: z.array(stepShape),
  messages: z.array(messageShape),
  cards: z.array(cardShape),
  answer: z.string().optional(),
  error: z.object({ name: z.string(), code: z.string().optional(), message: z.string() }).optional(),
  notes: z.array(z.string()),
  worked: z.number().describe('Milliseconds, without the waits for a person or a phone.'),
  usage: usageShape,
});

export const chatSummaryShape = z.object({
  id: z.string(),
  phone: z.string(),
  title: z.string(),
  created: moment,
  updated: moment,
  needsAnswer: z.boolean(),
  usage: usageShape,
});

export const chatShape = chatSummaryShape.extend({ tasks: z.array(taskShape) });

export const overviewShape = z.object({
  project: z.string(),
  phones: z.array(phoneShape),
  model: z.string().optional().describe('Unset where none can be called, so that only recorded goals run.'),
  limits: z.object({ steps: z.number(), dollars: z.number(), tokens: z.number() }).partial().describe('For each chat.'),
  capped: z.string().optional().describe('Set while the daily budget is used up, to say so.'),
  pause: z.object({ title: z.string(), file: z.string(), line: z.int() }).optional(),
});

export const draftShape = z.object({
  file: z.string().describe('From the test folder. No file has this name yet.'),
  title: z.string(),
  code: z.string().describe('The spec. In a paused test, the lines to put in place of agent.pause().'),
  env: z.array(z.string()).describe('The environment variables from which it takes its secrets.'),
  rehearsal: z.string().optional().describe('Why saving will first reset the app and run these goals again.'),
  problems: z.array(z.string()).describe('It cannot be saved while there are any.'),
});

export const savedShape = z.object({
  spec: z.string().optional().describe("From the config's folder. Unset in a paused test."),
  code: z.string(),
  flows: z.array(z.string()),
  env: z.array(z.string()),
  command: z.string().describe('What runs it.'),
});

export type PhoneSummary = z.output<typeof phoneShape>;
export type Step = z.output<typeof stepShape>;
export type Message = z.output<typeof messageShape>;
export type Card = z.output<typeof cardShape>;
export type LiveTask = z.output<typeof taskShape>;
export type ChatSummary = z.output<typeof chatSummaryShape>;
export type Chat = z.output<typeof chatShape>;
export type Overview = z.output<typeof overviewShape>;
export type Draft = z.output<typeof draftShape>;
export type Saved = z.output<typeof savedShape>;

/** Each carries the whole of what changed, so one that is missed does no harm after the next. */
export type LiveEvent =
  | { type: 'overview'; overview: Overview }
  | { type: 'chat'; chat: ChatSummary }
  | { type: 'task'; task: LiveTask }
  | { type: 'deleted'; chat: string };
