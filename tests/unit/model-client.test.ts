import { inspect } from 'node:util';
import { Models } from '../../src/agent/models.js';
import type { ModelOptions } from '../../src/core/settings.js';
import { canCall, connectModel, resolveModel } from '../../src/model/connect.js';
import { endpointOf } from '../../src/model/endpoint.js';
import { worstCaseInputTokens } from '../../src/model/tokens.js';
import { expect, failureOf, KEY, OK, picture, question, refusal, test } from './model.js';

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
  expect(await priceOf()).toEqual({ input: 0.75, output: 4.5, cachedInput: 0.075 });
  expect(await priceOf({ price: { input: 1, output: 2 } })).toEqual({ input: 1, output: 2 });
  expect(await priceOf('my-own-model')).toBeUndefined();
});

test('a question goes out with its picture and strict schema, and usage comes back', async ({ serve }) => {
  const { ask, requests, usage } = await serve(() => OK, { name: undefined });
  expect(await ask({ picture })).toEqual({ json: { ok: true }, hadPicture: true, notes: [] });
  expect(usage).toMatchObject({ calls: 1, inputTokens: requests[0]!.inputTokens, outputTokens: 3 });
  expect(requests[0]).toMatchObject({
    kind: 'verdict',
    system: question.system,
    text: question.text,
    pictures: [picture.size],
  });
  expect(requests[0]!.body).toMatchObject({ max_completion_tokens: 200, reasoning_effort: 'low' });
  expect(worstCaseInputTokens({ ...question, picture })).toBeGreaterThan(usage.inputTokens);
});

test('a keyless server is sent no key, and another model no effort', async ({ serve }) => {
  const { ask, requests } = await serve(() => ({ json: {} }), { name: 'llama', apiKey: undefined });
  await ask();
  expect(requests[0]!.headers).not.toHaveProperty('authorization');
  expect(requests[0]!.body).not.toHaveProperty('reasoning_effort');
});

test('a deployment at Azure gets its api-version, and the key in a header of its own', async ({ serve }) => {
  const path = '/openai/deployments/mini/chat/completions?api-version=2024-10-21';
  const { ask, requests } = await serve(
    () => OK,
    (url) => ({ baseURL: new URL(path, url).href }),
  );
  await ask();
  expect(requests[0]).toMatchObject({ url: path, headers: { 'api-key': KEY } });
  expect(requests[0]!.headers).not.toHaveProperty('authorization');
});

test("an Azure resource's own URL leads to its v1 API, and a token is a bearer token", () => {
  const baseURL = 'https://shop.openai.azure.com/';
  expect(endpointOf({ baseURL, apiKey: KEY })).toMatchObject({
    url: 'https://shop.openai.azure.com/openai/v1',
    headers: { 'api-key': KEY, authorization: null },
  });
  expect(endpointOf({ baseURL, apiKey: 'eyJh.b.c' }).headers).toEqual({ authorization: 'Bearer eyJh.b.c' });
});

test('no error holds a key, wherever it was given and however it is echoed', async ({ serve }) => {
  const [password, inQuery] = ['p@ss/word', 'key-in-the-query'];
  const { ask, requests } = await serve(
    ({ headers, url }) => refusal(401, `${password} ${headers.authorization} ${url} ${'x'.repeat(420)} ${KEY}`),
    (url) => ({ baseURL: `${url.replace('//', `//ada:${encodeURIComponent(password)}@`)}?key=${inQuery}` }),
  );
  const shown = inspect(await failureOf(ask()));
  const basic = btoa(`ada:${password}`);
  expect(requests[0]!.headers.authorization).toBe(`Basic ${basic}`);
  for (const key of [password, basic, inQuery, KEY.slice(0, 5)]) expect(shown).not.toContain(key);

  const broken = await failureOf(connectModel(resolveModel({ apiKey: 'sk-one\ntwo' }, {})));
  expect(broken).toMatchObject({ name: 'ConfigError', message: expect.not.stringContaining('sk-one') });
  expect(() => resolveModel({ baseURL: 'ada:hunter2@host/v1?key=abc' }, {})).toThrow('URL "host/v1" is not');
});

test("a goal's profile wins over the test's, and the judge's over both", async () => {
  const profiles = { quick: 'small', careful: { name: 'big' }, judge: 'strict' };
  const models = new Models({ model: 'plain', profiles, profile: 'quick' });
  const chosen = [models.get('actor', undefined), models.get('actor', 'careful'), models.get('judge', 'careful')];
  expect((await Promise.all(chosen)).map(({ name }) => name)).toEqual(['small', 'big', 'strict']);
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
