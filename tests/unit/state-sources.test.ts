import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { expect, test } from '@playwright/test';
import { secret } from '../../dist/core/secret.js';
import { callBounded } from '../../dist/tasks/state/call.js';
import { httpState } from '../../dist/tasks/state/http.js';
import type { StateContext } from '../../dist/tasks/state/source.js';
import { stored, webState } from '../../dist/tasks/state/web.js';

const KEY = 'key-of-the-test-api';
const heard: string[] = [];
const server = createServer(async (request, response) => {
  const { method, url = '', headers } = request;
  heard.push(`${method} ${url} ${String(headers['x-key'])} ${await text(request)}`.trim());
  response.writeHead(Number(/\d{3}/.exec(url)?.[0] ?? 200), { 'content-type': 'text/html', location: '/state' });
  response.end(url === '/state' ? '{"count":1}' : `<p>${String(headers['x-key'])}`);
});

const context: StateContext = {
  platform: 'android',
  baseURL: undefined,
  signal: new AbortController().signal,
  driver: () => Promise.reject(new Error('No phone was to be started.')),
  isAppInFront: async () => false,
};
const served = () => ({ ...context, baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });

test.beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
test.afterAll(() => void server.close());

test('httpState reads with GET, writes with PUT and resets with POST', async () => {
  const state = httpState('/state', { reset: '/reset', headers: { 'x-key': secret(KEY) } });
  expect(await state.read(served())).toEqual({ count: 1 });
  await state.write?.({ count: 2 }, served());
  await state.reset?.(served());
  expect(heard.slice(-3)).toEqual([`GET /state ${KEY}`, `PUT /state ${KEY} {"count":2}`, `POST /reset ${KEY}`]);
  expect(Object.keys(httpState('/state', { write: false }))).toEqual(['read']);
});

test('httpState says what went wrong, and quotes no header or query', async () => {
  const faults = {
    [`/401?key=${KEY}`]: '/401 answered with status 401. Check the option headers.',
    '/302': 'A redirect is not followed',
    '/page': 'did not answer with JSON, but with text/html.',
  };
  for (const [url, fault] of Object.entries(faults)) {
    const error = await Promise.resolve(httpState(url, { headers: { 'x-key': KEY } }).read(served())).catch(inspect);
    expect(error).toContain(fault);
    expect(error).not.toContain(KEY);
  }
  await expect(httpState('/state').read(context)).rejects.toThrow('a relative one and the option baseURL');
  expect(() => httpState('/state', { headers: { a: 'one\ntwo' } })).toThrow(/^The header "a" of httpState has a char/);
  expect(() => httpState('/state', { ignore: ['a['] })).toThrow('The path a[ cannot be read');
});

test('webState is refused on a phone, on another site and without keys', async () => {
  const state = webState({ keys: ['cart'] });
  await expect(state.read(context)).rejects.toThrow("but the platform is 'android'");
  await expect(state.read({ ...context, platform: 'web' })).rejects.toThrow(/is not the app's.*appReset: 'clear'/);
  await expect(state.write?.({ crat: [] }, context)).rejects.toThrow('with no keys but "cart"');
  expect(() => webState({})).toThrow('webState needs either');
});

test('webState writes a value in the form in which the app keeps it', () => {
  expect([stored('dark', 'light'), stored('dark', '"light"'), stored('dark', null)]).toEqual([
    'dark',
    '"dark"',
    'dark',
  ]);
  expect([stored([1], null), stored(1.5, '1.50'), stored(undefined, 'a')]).toEqual(['[1]', '1.50', null]);
});

test('a call that hangs is given up, and told so', async () => {
  let told: AbortSignal | undefined;
  const hang = ({ signal }: StateContext) => new Promise(() => (told = signal));
  await expect(callBounded(hang, context, { name: 'read', timeout: 1 })).rejects.toThrow(
    'appState.read did not finish in 0.001 s. If it needs longer, raise appState.timeout.',
  );
  expect(told?.aborted).toBe(true);
});

test('a timeout that is too long for a timer does not end the call at once', async () => {
  const later = () => new Promise((resolve) => setTimeout(resolve, 5, 'read'));
  expect(await callBounded(later, context, { name: 'read', timeout: Number.MAX_SAFE_INTEGER })).toBe('read');
});

test("a client's error is passed on without the request that it carries", async () => {
  const fail = () => Promise.reject(Object.assign(new Error('Refused'), { headers: { key: KEY } }));
  const error = await callBounded(fail, context, { name: 'write', timeout: 0 }).catch(inspect);
  expect(error).toContain('StateError: appState.write failed: Refused');
  expect(error).not.toContain(KEY);
});
