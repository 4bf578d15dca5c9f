// The content of a chat's file.
import { z } from 'zod/v4';
import { ACTION_NAMES, type Action } from '../../core/actions.js';
import { parseJson } from '../../core/json.js';
import { RECORD_VERSION, type RunRecord } from '../../core/record.js';
import type { WrittenTarget } from '../../flows/syntax.js';
import { chatShape, usageShape } from '../shapes.js';

export const CHAT_VERSION = 1;

/** Checks as much of a type as its readers count on, and keeps the rest as it is. */
function outline<T>(shape: z.ZodType): z.ZodType<T> {
  return shape as z.ZodType<T>;
}

const values = {
  vars: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  /** Only their names. */
  secrets: z.array(z.string()),
};

const target = z.looseObject({}).optional();
const action = outline<Action<WrittenTarget>>(z.looseObject({ do: z.enum(ACTION_NAMES), on: target, to: target }));

const plannedShape = z.object({
  name: z.string(),
  /** Unset on the chat's own phone, which is that of a test's own agent. */
  agent: z.string().optional(),
  goal: z.string(),
  output: z.string().optional(),
  outputVariable: z.string().optional(),
  dependsOn: z.array(z.string()).optional(),
  context: z.boolean().optional(),
  /** Each is one `{{var}}` of the script, which the goal knows by another name. */
  vars: z.record(z.string(), z.string()).optional(),
});

const scriptShape = z.discriminatedUnion('kind', [
  /** With all that was added to it while it ran. */
  z.object({ kind: z.literal('goal'), sentence: z.string(), ...values }),
  /** A deed has no action where no target can name what was touched. */
  z.object({
    kind: z.literal('manual'),
    deeds: z.array(z.object({ title: z.string(), action: action.optional() })),
    ...values,
  }),
  z.object({
    kind: z.literal('workflow'),
    /** What was asked for, with each change that was asked of the plan. */
    sentence: z.string(),
    /** Those that the plan may use. The first is the chat's own. */
    phones: z.array(z.string()),
    /** As `workflow()` takes it. */
    definition: z.object({ name: z.string(), steps: z.array(plannedShape) }),
    ...values,
  }),
]);

const entries = z.array(z.looseObject({ title: z.string(), picture: z.string().optional() }));

const goalShape = z.looseObject({
  goal: z.string(),
  kind: z.string(),
  status: z.string(),
  source: z.string(),
  steps: entries,
  findings: entries,
  heals: z.array(z.string()),
  notes: z.array(z.string()),
  usage: usageShape,
  duration: z.number(),
});

const storedShape = z.object({
  version: z.literal(CHAT_VERSION),
  chat: chatShape,
  /** Each `picture` in it is a name that `addPicture` gave. */
  record: outline<RunRecord>(
    z.looseObject({ version: z.literal(RECORD_VERSION), usage: usageShape, goals: z.array(goalShape) }),
  ),
  /** By the task's id. */
  scripts: z.record(z.string(), scriptShape),
  /** What stays for later turns. `approved` are the apps that a yes covers. */
  kept: z.object({ ...values, approved: z.array(z.string()) }).optional(),
});

const laterShape = z.object({ version: z.number().gt(CHAT_VERSION) });

/** What it takes to run a task again. */
export type Script = z.output<typeof scriptShape>;
export type StoredChat = z.output<typeof storedShape>;

/** Throws an error whose message says what is wrong with "it". */
export function parseChat(text: string): StoredChat {
  const json = parseJson(text);
  if (json === undefined) throw damaged('it is not JSON');
  const later = laterShape.safeParse(json).data;
  if (later)
    throw new Error(
      `It has version ${later.version}, and this release reads version ${CHAT_VERSION}. Update playwright-mobile-agent.`,
    );
  const { data, error } = storedShape.safeParse(json);
  if (data) return data;
  throw damaged(`${error.issues[0]?.path.join('.') || 'its content'} is not valid`);
}

export function damaged(fault: string): Error {
  return new Error(`It is damaged: ${fault}. Mend it, or delete its folder.`);
}
