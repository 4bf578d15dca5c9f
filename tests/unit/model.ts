// A model on a scripted server, with a meter that pays for it.
import { randomUUID } from 'node:crypto';
import { test as base } from '@playwright/test';
import sharp from 'sharp';
import { z } from 'zod/v4';
import type { Limits } from '../../src/agent/limits.js';
import { Meter } from '../../src/agent/meter.js';
import type { ModelOptions } from '../../src/core/settings.js';
import { connectModel, resolveModel } from '../../src/model/connect.js';
import type { ModelRequest } from '../../src/model/model.js';
import { strictSchema } from '../../src/model/strict.js';
import { startModelServer, type ModelServer, type Respond } from '../doubles/model-server.js';

export { expect } from '@playwright/test';

export const KEY = 'sk-made-up-key';
export const OK = { json: { ok: true } };
export const question: ModelRequest = {
  system: 'You test apps.',
  text: 'Is the cart empty?',
  schema: { name: 'verdict', json: strictSchema(z.object({ ok: z.boolean() })) },
  maxOutputTokens: 200,
};

const size = { width: 390, height: 844 };
const red = sharp({ create: { ...size, channels: 3, background: 'red' } });
export const picture = { size, jpeg: await red.jpeg().toBuffer() };

/** An error that may be retried without a wait. */
export const refusal = (status: number, message: string, more = {}) => ({
  status,
  body: { error: { message, ...more } },
  headers: { 'retry-after': '0' },
});

export const failureOf = (call: Promise<unknown>) =>
  call.then(
    (result) => Promise.reject(new Error(`It gave ${JSON.stringify(result)}`)),
    (error: Error) => error,
  );

type Options = ModelOptions & { limits?: Limits };

async function connect(server: ModelServer, given: Options | ((url: string) => Options)) {
  const { limits = {}, ...options } = typeof given === 'function' ? given(server.url) : given;
  // What is learnt of a model lasts as long as the process, and ports are used again.
  const settings = resolveModel({ name: `gpt-${randomUUID()}`, baseURL: server.url, apiKey: KEY, ...options }, {});
  const [model, meter] = [await connectModel(settings), new Meter(limits)];
  const ask = (request?: Partial<ModelRequest>, signal = new AbortController().signal) =>
    model.ask({ ...question, ...request }, meter, signal);
  return { ...server, settings, model, usage: meter.usage, ask };
}

type Serve = (respond: Respond, options?: Parameters<typeof connect>[1]) => ReturnType<typeof connect>;

export const test = base.extend<{ serve: Serve }>({
  serve: async ({}, use) => {
    const servers: ModelServer[] = [];
    await use(async (respond, options = {}) => {
      servers.push(await startModelServer(respond));
      return connect(servers.at(-1)!, options);
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});
