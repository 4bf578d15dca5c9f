import { z } from 'zod/v4';
import { parseJson } from '../core/json.js';
import { answerIn, faulty, type Answer } from './answer.js';
import type { Tokens } from './model.js';
import { likelyInputTokens, likelyTokens, type Prompt } from './tokens.js';

const REWORD = 'Reword the goal, or use another model.';

/** A server that counts nothing says so with a zero, a null or no field at all. */
const count = z.number().positive().optional().catch(undefined);
const words = z.string().optional().catch(undefined);

const usageSchema = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  reasoning_tokens: count,
  prompt_cache_hit_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count }).optional().catch(undefined),
  completion_tokens_details: z.object({ reasoning_tokens: count }).optional().catch(undefined),
});

const choiceSchema = z.object({
  finish_reason: words,
  error: z.unknown().optional(),
  message: z
    .object({
      content: z.union([z.string(), z.array(z.object({ text: words }))]).nullish(),
      refusal: words,
      reasoning: words,
      reasoning_content: words,
    })
    .nullish(),
});

const completionSchema = z.object({
  error: z.unknown().optional(),
  choices: z.array(choiceSchema).optional().catch(undefined),
  usage: usageSchema.optional().catch(undefined),
});

type Choice = z.infer<typeof choiceSchema>;
type Usage = z.infer<typeof usageSchema>;

/** What was sent, with the cap on its output. */
export type Sent = Prompt & { cap: number };

/** An answer, or an error that came with the status 200. */
export type Completion =
  | { answer: Answer; ignoredSchema: boolean; billed: Tokens }
  | { error: unknown; billed?: Tokens };

/** Most servers count reasoning within the completion. Where one does not, the sums show it. */
function outputOf(usage: Usage, completion: number): number {
  const reasoning = usage.completion_tokens_details?.reasoning_tokens ?? usage.reasoning_tokens ?? 0;
  const byTotal = usage.total_tokens && usage.prompt_tokens ? usage.total_tokens - usage.prompt_tokens : 0;
  return Math.max(reasoning > completion ? completion + reasoning : completion, byTotal);
}

function billedFor(usage: Usage, sent: Sent, likelyOutput: number): Tokens {
  const input = usage.prompt_tokens ?? likelyInputTokens(sent);
  const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0;
  return { input, cached: Math.min(cached, input), output: outputOf(usage, usage.completion_tokens ?? likelyOutput) };
}

function textOf({ message }: Choice): string {
  const content = message?.content ?? '';
  return typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('');
}

function likelyOutputOf(choice: Choice, cap: number): number {
  const { refusal = '', reasoning = '', reasoning_content: thoughts = reasoning } = choice.message ?? {};
  return choice.finish_reason === 'length' ? cap : likelyTokens(textOf(choice) + refusal + thoughts);
}

function cutOff({ output }: Tokens, cap: number): Answer {
  // Servers differ by a few tokens in what they count.
  return output < cap * 0.9
    ? faulty("the reply was cut off, as the model's context was full", 'Give the model a longer context.')
    : faulty(
        `the reply was cut off at ${cap} output tokens`,
        'Lower model.effort, as thinking counts as output, or use a model that says less.',
      );
}

function answerOf(choice: Choice): Answer {
  const { finish_reason: finish, message } = choice;
  if (message?.refusal) return faulty(`the model refused: ${message.refusal}`, REWORD);
  if (finish === 'content_filter') return faulty("the server's content filter stopped the reply", REWORD);
  if (finish === 'error') return faulty('the server failed in the middle of the reply', 'Try again later.');
  return textOf(choice).trim() === '' ? faulty('the reply was empty') : answerIn(textOf(choice));
}

/** Reads the body of a 200, which "compatible" servers fill in many ways. Undefined when it is no completion. */
export function readCompletion(body: unknown, sent: Sent): Completion | undefined {
  const { error, choices, usage } = completionSchema.safeParse(Array.isArray(body) ? body[0] : body).data ?? {};
  const choice = choices?.[0] ?? {};
  const failure = error || choice.error;
  if (failure) return { error: failure, billed: usage?.prompt_tokens ? billedFor(usage, sent, 0) : undefined };
  if (!choices) return undefined;
  const billed = billedFor(usage ?? {}, sent, likelyOutputOf(choice, sent.cap));
  const answer = choice.finish_reason === 'length' ? cutOff(billed, sent.cap) : answerOf(choice);
  const text = textOf(choice);
  return { answer, billed, ignoredSchema: choice.finish_reason === 'stop' && !!text && parseJson(text) === undefined };
}
