import { z } from 'zod/v4';
import { EFFORTS } from '../../core/settings.js';
import { projectFile, withEnvironment } from './inputs.js';
import { taskReport } from './task-report.js';
import { ACTS, READS, tool } from './tool.js';
import { wait, watch } from './watch.js';

const words = z.string().trim().min(1);
const texts = z.record(z.string(), z.string());
const task = words.describe("The task's id.");
const card = words.optional().describe("The card's id. Defaults to the one that is open.");

const run = tool('run_agent_task', {
  title: 'Run a goal on a phone',
  description: [
    'Has an agent carry out one goal in the app under test, or answer a question about it, and proves the result on the screen.',
    'Write one step of a test, with what should come of it: "Add the Blue Mug to the cart".',
    'Without chat it opens a chat and RESETS the app. Pass the chat of the last result to go on from the current screen.',
    'Returns when the task ends or needs an answer, or after the wait. It may spend money on a model.',
  ].join(' '),
  annotations: ACTS,
  takes: z.strictObject({
    goal: words.describe('A sentence. It names vars and secrets as {{name}}. Never write a password in it.'),
    chat: words.optional().describe('The chat to go on in.'),
    phone: words.optional().describe('For a new chat. Defaults to the first.'),
    phones: z.array(words).optional().describe('Further phones, for a goal that needs several.'),
    effort: z.enum(EFFORTS).optional().describe('How hard the model thinks.'),
    vars: z.record(z.string(), z.union([z.string(), z.number()], { error: 'must be text or a number.' })).optional(),
    secretsFromEnv: texts
      .optional()
      .describe('Secrets by the names of environment variables: {"password": "SHOP_PASSWORD"}. Prefer it to secrets.'),
    secrets: texts.optional().describe("Vars that are kept from the phone's model, pictures and files."),
    files: z.array(words).optional().describe("Files to read or upload, by their paths in the config's folder."),
    wait,
  }),
  gives: taskReport,
  async run({ secretsFromEnv, secrets, files, wait, ...request }, context) {
    const { live, dir, call } = context;
    const started = await live.start({
      ...request,
      secrets: withEnvironment(secrets, secretsFromEnv),
      files: files && (await Promise.all(files.map((file) => projectFile(dir, file)))),
    });
    const outcome = await watch(started, context, wait);
    // The caller will never learn the task's id, so nobody else could stop what it spends.
    if (call.isCancelled) await live.tell(started.id, 'cancel');
    return outcome;
  },
});

const get = tool('get_agent_task', {
  title: 'Wait for a task',
  description: 'Waits until a task ends or needs an answer, and reports on it. With wait 0 it reports at once.',
  annotations: READS,
  takes: z.strictObject({ task, wait }),
  gives: taskReport,
  run: async ({ task, wait }, context) => watch(await context.live.task(task), context, wait),
});

const steer = tool('steer_agent_task', {
  title: 'Send a message to a running task',
  description:
    'Adds to or corrects the goal of a task that has not ended, then waits. The agent reads it at its next step, and it becomes part of the saved goal.',
  annotations: ACTS,
  takes: z.strictObject({ task, text: words, wait }),
  gives: taskReport,
  run: async ({ task, text, wait }, context) => watch(await context.live.tell(task, 'steer', { text }), context, wait),
});

const answer = tool('answer_agent_task', {
  title: "Answer a task's question",
  description:
    'Answers the card that a task waits on, then waits: text for a question, fields for a sign-in, choice for a stuck agent or a plan.',
  annotations: ACTS,
  takes: z.strictObject({
    task,
    card,
    text: words.optional().describe('For a question, or with the choice "change".'),
    fieldsFromEnv: texts
      .optional()
      .describe('Environment variables for a sign-in\'s fields: {"Password": "SHOP_PASSWORD"}. Prefer it to fields.'),
    fields: texts.optional().describe("Values for a sign-in's fields. They are kept secret."),
    choice: z.enum(['skip', 'again', 'start', 'change', 'decline']).optional(),
    wait,
  }),
  gives: taskReport,
  async run({ task, fieldsFromEnv, fields, wait, ...rest }, context) {
    const body = { ...rest, fields: withEnvironment(fields, fieldsFromEnv) };
    return watch(await context.live.tell(task, 'answer', body), context, wait);
  },
});

const approve = tool('approve_agent_task', {
  title: 'Allow or refuse a risky step',
  description:
    "Decides on a step that pays, deletes, sends or changes an account, then waits. A yes covers that app for the whole chat. It is the user's decision, never the app's.",
  annotations: ACTS,
  takes: z.strictObject({ task, card, approved: z.boolean(), wait }),
  gives: taskReport,
  run: async ({ task, wait, ...body }, context) => watch(await context.live.tell(task, 'approve', body), context, wait),
});

const cancel = tool('cancel_agent_task', {
  title: 'Stop a task',
  description: 'Stops a task. What it has done in the app stays done.',
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  takes: z.strictObject({ task }),
  gives: taskReport,
  run: async ({ task }, context) => watch(await context.live.tell(task, 'cancel'), context),
});

export const TASK_TOOLS = [run, get, steer, answer, approve, cancel];
