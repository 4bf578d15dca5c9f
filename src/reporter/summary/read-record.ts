import { z } from 'zod/v4';
import { parseJson } from '../../core/json.js';
import type { TaskLabels } from '../../core/labels.js';
import { RECORD_VERSION } from '../../core/record.js';
import { CLAIMS, VERDICT_OUTCOMES } from '../../core/verdict.js';

const amount = z.number().min(0);
const words = z.string().optional();
const texts = z.array(z.string()).default([]);

const Usage = z.object({ calls: amount, inputTokens: amount, outputTokens: amount, cost: amount, steps: amount });

const GoalError = z.object({
  message: z.string(),
  code: words,
  // A later release may know of more suspects, which is no reason to lose the figures.
  suspect: z.enum(['app', 'goal', 'model', 'device', 'app-or-model']).optional().catch(undefined),
  at: words,
  expected: words,
  received: words,
  details: z.array(z.string()).optional(),
  advice: words,
});

const value = z.unknown().optional();

// A later release may know of more labels, which are only grouped by here.
const Labels = z
  .record(z.string(), z.union([z.string(), z.array(z.string())]))
  .transform((labels) => labels as TaskLabels);

const Verdict = z.object({
  task: z.string(),
  labels: Labels,
  seed: z.union([z.number(), z.string()]),
  template: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  impossible: z.boolean().optional(),
  profile: words,
  claim: z.enum(CLAIMS).optional(),
  reason: words,
  rows: z.array(z.object({ field: z.string(), passed: z.boolean(), expected: value, actual: value })),
  sideEffects: z.array(z.object({ path: z.string(), before: value, after: value })),
  progress: amount.max(1),
  outcome: z.enum(VERDICT_OUTCOMES),
});

const Step = z.object({ title: z.string(), action: words, thought: words, effect: words });

const Goal = z.object({
  goal: z.string(),
  status: z.enum(['passed', 'failed', 'interrupted']),
  source: z.enum(['model', 'replayed', 'healed', 'scripted']),
  heals: texts,
  models: texts,
  error: GoalError.optional(),
  usage: Usage,
  unpricedTokens: amount.optional(),
  duration: amount,
  modelTime: amount.optional(),
  recorded: z.boolean().optional(),
  tries: z.array(z.object({ reason: words })).optional(),
  steps: z.array(Step).catch([]),
  output: value,
  verdict: Verdict.optional(),
});

// JSON writes an infinite limit as null.
const limit = amount.nullish().transform((value) => value ?? undefined);

/** The part of a `RunRecord` that a summary needs. */
const Record = z.object({
  version: z.literal(RECORD_VERSION),
  usage: Usage,
  limits: z.object({ steps: limit, dollars: limit, tokens: limit }).optional(),
  goals: z.array(Goal),
  healedFlows: texts,
});

const Later = z.object({ version: z.number().gt(RECORD_VERSION) });

export type ReadGoal = z.output<typeof Goal>;
export type ReadRecord = z.output<typeof Record>;

/** Throws an error whose message says what is wrong with "it". */
export function readRecord(body: Buffer): ReadRecord {
  const json = parseJson(body.toString());
  if (json === undefined) throw new Error('It is damaged: it is not JSON.');
  const later = Later.safeParse(json).data;
  if (later)
    throw new Error(
      `It has version ${later.version}, and this reporter reads version ${RECORD_VERSION}. Update playwright-mobile-agent.`,
    );
  const { data, error } = Record.safeParse(json);
  if (data) return data;
  throw new Error(`It is damaged: ${error.issues[0]?.path.join('.') || 'its content'} is not valid.`);
}
