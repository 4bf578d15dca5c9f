import { APIError } from 'openai';
import { z } from 'zod/v4';
import type { ModelReply, ModelRequest } from './model.js';
import { likelyInputTokens, likelyTokens } from './tokens.js';

/** A server that counts nothing says so with a zero, a null or no field at all. */
const count = z.number().positive().optional().catch(undefined);

const serverError = z.union([
  z.string().transform((message) => ({ message, code: undefined })),
  z.looseObject({ code: z.unknown().optional() }),
]);

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  error: serverError.nullish(),
  message: z
    .object({
      content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
      refusal: z.string().nullish(),
    })
    .nullish(),
});

const completionSchema = z.object({
  error: serverError.nullish(),
  choices: z.array(choiceSchema).nullish(),
  usage: z.object({ prompt_tokens: count, completion_tokens: count }).nullish(),
});

type Choice = z.infer<typeof choiceSchema>;

/** Reads the body of a 200, which "compatible" servers fill in many ways. Throws when it is no completion. */
export function readReply(body: unknown, request: ModelRequest): ModelReply {
  const { error, choices, usage } = completionSchema.safeParse(body).data ?? {};
  const choice = choices?.[0] ?? {};
  const failure = error ?? choice.error;
  if (failure) throw new APIError(Number(failure.code) || undefined, failure, undefined, undefined);
  if (!choices) throw new Error('its reply is not a chat completion');
  const content = choice.message?.content ?? '';
  const text = typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('');
  return {
    ...answerIn(text, choice),
    inputTokens: usage?.prompt_tokens ?? likelyInputTokens(request),
    outputTokens: usage?.completion_tokens ?? likelyTokens(text),
  };
}

function answerIn(text: string, { finish_reason: finish, message }: Choice): Pick<ModelReply, 'json' | 'fault'> {
  const fault = (why: string) => ({ json: undefined, fault: why });
  if (message?.refusal) return fault(`the model refused: ${message.refusal}`);
  if (finish === 'content_filter') return fault("the server's content filter stopped the reply");
  if (finish === 'length') return fault('the reply was cut off at the limit on output tokens');
  if (finish === 'error') return fault('the server failed in the middle of the reply');
  if (text.trim() === '') return fault('the reply was empty');
  // Local reasoning models write their thoughts first, and servers that ignore the schema add a fence.
  const answer = text.replace(/^\s*<think>.*?<\/think>/s, '');
  const json = parseJson(answer) ?? parseJson(/```(?:json)?(.*)```/is.exec(answer)?.[1] ?? '');
  return json === undefined ? fault('the reply was not JSON') : { json };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
