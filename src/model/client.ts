import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI from 'openai';
import { ModelError } from '../core/errors.js';
import { explainFailure, OPENAI_URL, retryDelay } from './failures.js';
import type { Model, ModelReply, ModelRequest, ModelSettings } from './model.js';
import { readReply } from './reply.js';

const ATTEMPTS = 4;

export function createModel(settings: ModelSettings): Model {
  const { name, price, vision, apiKey, timeout } = settings;
  const client = new OpenAI({
    baseURL: settings.baseURL ?? OPENAI_URL,
    // The SDK insists on a key even where the header is left out.
    apiKey: apiKey ?? 'none',
    defaultHeaders: apiKey === undefined ? { authorization: null } : {},
    // Its retries sleep for as long as the server asks, and ignore the signal meanwhile.
    maxRetries: 0,
    // Its timeout ends with the headers, so ours has to come first.
    timeout: timeout + 1000,
  });

  async function ask(request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const body = bodyOf(request, settings);
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      const deadline = AbortSignal.timeout(timeout);
      try {
        const completion = await client.chat.completions.create(body, { signal: AbortSignal.any([signal, deadline]) });
        return readReply(completion, request);
      } catch (error) {
        signal.throwIfAborted();
        // Not tried again: the server may charge for a reply that nobody waited for.
        if (deadline.aborted) throw tooSlow(settings);
        const delay = attempt < ATTEMPTS ? retryDelay(error, attempt) : undefined;
        if (delay === undefined) throw explainFailure(error, settings, attempt);
        await sleep(delay, undefined, { signal }).catch(() => signal.throwIfAborted());
      }
    }
  }

  return { name, price, vision, ask };
}

function bodyOf(request: ModelRequest, settings: ModelSettings): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { system, schema, maxOutputTokens, effort = settings.effort } = request;
  return {
    model: settings.name,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: contentOf(request) },
    ],
    response_format: { type: 'json_schema', json_schema: { name: schema.name, strict: true, schema: schema.json } },
    max_completion_tokens: maxOutputTokens,
    reasoning_effort: effort,
  };
}

/** Plain text where it will do, as servers for models that cannot see may refuse a list of parts. */
function contentOf({ text, picture }: ModelRequest): string | OpenAI.ChatCompletionContentPart[] {
  if (!picture) return text;
  return [
    { type: 'text', text },
    { type: 'image_url', image_url: { url: `data:image/jpeg;base64,${picture.jpeg.toString('base64')}` } },
  ];
}

function tooSlow({ name, timeout }: ModelSettings): ModelError {
  return new ModelError(
    `The model "${name}" did not answer in ${timeout / 1000} s. Raise model.timeout, or lower model.effort.`,
  );
}
