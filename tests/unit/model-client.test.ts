import { once } from 'node:events';
import { createServer } from 'node:http';
import { inspect } from 'node:util';
import { test as base, expect } from '@playwright/test';
import sharp from 'sharp';
import { z } from 'zod/v4';
import type { ModelOptions } from '../../src/core/settings.js';
import { canCall, connectModel, resolveModel } from '../../src/model/connect.js';
import type { ModelReply, ModelRequest } from '../../src/model/model.js';
import { strictSchema } from '../../src/model/strict.js';
import { worstCaseInputTokens } from '../../src/model/tokens.js';
import { type ModelServer, type Respond, startModelServer } from '../doubles/model-server.js';

const KEY = 'sk-made-up-key';
const NOW = { 'retry-after': '0' };
const question: ModelRequest = {
  system: 'You test apps.',
  text: 'Is the cart empty?',
  schema: { name: 'verdict', json: strictSchema(z.object({ ok: z.boolean() })) },
  maxOutputTokens: 200,
};

type Ask = (request?: Partial<ModelRequest>, signal?: AbortSignal) => Promise<ModelReply>;

async function askerAt(baseURL: string, options?: ModelOptions): Promise<Ask> {
  const model = await connectModel(resolveModel({ baseURL, apiKey: KEY, ...options }, {}));
  return (request, signal = new AbortController().signal) => model.ask({ ...question, ...request }, signal);
}

const test = base.extend<{ serve: (respond: Respond, options?: ModelOptions) => Promise<ModelServer & { ask: Ask }> }>({
  serve: async ({}, use) => {
    const servers: ModelServer[] = [];
    await use(async (respond, options) => {
      const server = await startModelServer(respond);
      servers.push(server);
      return { ...server, ask: await askerAt(server.url, options) };
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

const never = () => new Promise<never>(() => {});
const choice = (fields: object) => ({ status: 200, body: { choices: [fields] } });

test('the option wins over the environment, and a blank variable is unset', () => {
  const env = { AGENT_MODEL: 'llama', OPENAI_API_KEY: ' ', OPENAI_BASE_URL: '' };
  expect(resolveModel(undefined, env)).toMatchObject({ name: 'llama', apiKey: undefined, effort: undefined });
  expect(resolveModel('qwen', env).name).toBe('qwen');
  expect(canCall(resolveModel(undefined, env))).toBe(false);
  expect(canCall(resolveModel({ baseURL: 'http://127.0.0.1:8080/v1' }, env))).toBe(true);
  expect(() => resolveModel({ baseURL: 'localhost:8080' }, env)).toThrow(/"localhost:8080" is not an http/);
});

test('the default model has a known price, and a price in the option wins', async () => {
  const priceOf = async (option?: string | ModelOptions) => (await connectModel(resolveModel(option, {}))).price;
  expect(await priceOf()).toEqual({ input: 0.75, output: 4.5 });
  expect(await priceOf({ price: { input: 1, output: 2 } })).toEqual({ input: 1, output: 2 });
  expect(await priceOf('my-own-model')).toBeUndefined();
});

test('a question goes out with its picture and strict schema, and usage comes back', async ({ serve }) => {
  const { ask, requests } = await serve(() => ({ json: { ok: true } }));
  const size = { width: 390, height: 844 };
  const picture = {
    size,
    jpeg: await sharp({ create: { ...size, channels: 3, background: 'red' } })
      .jpeg()
      .toBuffer(),
  };
  const reply = await ask({ picture });
  expect(reply).toEqual({ json: { ok: true }, inputTokens: requests[0]!.inputTokens, outputTokens: 3 });
  expect(requests[0]).toMatchObject({
    kind: 'verdict',
    system: question.system,
    text: question.text,
    pictures: [size],
  });
  expect(requests[0]!.body).toMatchObject({ max_completion_tokens: 200, reasoning_effort: 'low' });
  expect(worstCaseInputTokens({ ...question, picture })).toBeGreaterThan(reply.inputTokens);
});

test('a keyless server is sent no key, and another model no effort', async ({ serve }) => {
  const { ask, requests } = await serve(() => ({ json: {} }), { name: 'llama', apiKey: undefined });
  await ask();
  expect(requests[0]!.headers).not.toHaveProperty('authorization');
  expect(requests[0]!.body).not.toHaveProperty('reasoning_effort');
});

test('JSON in a fence or after thoughts is accepted', async ({ serve }) => {
  for (const content of ['Here:\n```json\n{"ok":true}\n```', '<think>{hm}</think>\n{"ok":true}']) {
    expect((await (await serve(() => ({ content }))).ask()).json).toEqual({ ok: true });
  }
});

for (const [fault, reply] of Object.entries({
  empty: { content: null },
  'not JSON': { content: 'Yes, it is.' },
  refused: choice({ message: { refusal: 'No.' } }),
  'cut off': choice({ finish_reason: 'length', message: { content: '{"ok":' } }),
})) {
  test(`a reply that is ${fault} is a fault that still counts its tokens`, async ({ serve }) => {
    const answer = await (await serve(() => reply)).ask();
    expect(answer).toMatchObject({ json: undefined, fault: expect.stringContaining(fault) });
    expect(answer.inputTokens).toBeGreaterThan(20);
  });
}

test('a busy server is asked again, a few times', async ({ serve }) => {
  const flaky = await serve(({ number }) =>
    number < 4 ? { status: [408, 429, 503][number - 1]!, headers: NOW } : { json: 1 },
  );
  expect((await flaky.ask()).json).toBe(1);
  const down = await serve(() => ({ status: 500, headers: NOW }));
  await expect(down.ask()).rejects.toThrow(/in 4 attempts: 500/);
});

for (const [what, reply, fix] of [
  ['a wrong key', { status: 401, body: { error: { message: `Bad key ${KEY}` } } }, /Bad key.*OPENAI_API_KEY/s],
  ['an unknown model', { status: 404 }, /AGENT_MODEL/],
  ['an exhausted quota', { status: 429, body: { error: { code: 'insufficient_quota' } } }, /out of credit/],
  ['an error inside a 200', { status: 200, body: { error: { code: 502, message: 'Upstream died' } } }, /Upstream died/],
  ['a web page', { status: 200, body: '<html>', headers: { 'content-type': 'text/html' } }, /OPENAI_BASE_URL/],
] as const) {
  test(`${what} fails at once with the fix and without the key`, async ({ serve }) => {
    const { ask, requests } = await serve(() => reply);
    const error = await ask().catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ name: 'ModelError', message: expect.stringMatching(fix) });
    expect(inspect(error)).not.toContain(KEY);
    expect(requests).toHaveLength(1);
  });
}

test('a server that hangs up is named as unreachable', async () => {
  const server = createServer((request) => request.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}/v1`;
  await expect((await askerAt(url))()).rejects.toThrow(`${url} could not be reached in 4 attempts`);
  server.close();
});

test('the timeout covers a body that never ends', async ({ serve }) => {
  const { ask } = await serve(() => ({ status: 200, body: '{', headers: { 'content-length': '99' } }), {
    timeout: 200,
  });
  await expect(ask()).rejects.toThrow(/did not answer in 0.2 s. Raise model.timeout/);
});

test('aborting ends a call in flight, and a wait between attempts', async ({ serve }) => {
  for (const respond of [never, () => ({ status: 429, headers: { 'retry-after': '3600' } })]) {
    const { ask, requests } = await serve(respond);
    const [controller, reason] = [new AbortController(), new Error('Stopped')];
    const outcome = ask({}, controller.signal).catch((thrown: unknown) => thrown);
    await expect.poll(() => requests.length).toBe(1);
    controller.abort(reason);
    expect(await outcome).toBe(reason);
    await expect.poll(() => requests[0]!.aborted).toBe(respond === never);
  }
});

test('the double refuses a schema that is not strict', async ({ serve }) => {
  const { ask } = await serve(() => ({ json: {} }));
  await expect(ask({ schema: { name: 'open', json: { type: 'object' } } })).rejects.toThrow(/additionalProperties/);
});

test('the worst case allows a token a byte for Chinese, and far less for English', () => {
  const costOf = (text: string) =>
    worstCaseInputTokens({ ...question, text }) - worstCaseInputTokens({ ...question, text: '' });
  expect(costOf('购物车'.repeat(100))).toBe(900);
  const english = 'Add the blue mug to the cart and open the checkout page. '.repeat(20);
  expect(costOf(english)).toBeGreaterThan(english.length / 3);
  expect(costOf(english)).toBeLessThan(english.length * 0.65);
});
