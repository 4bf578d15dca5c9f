import { expect } from '@playwright/test';
import { DeviceError } from '../../dist/core/errors.js';
import { secret } from '../../dist/core/secret.js';
import { ROUTES } from '../../dist/live/http/routes.js';
import { serve } from '../../dist/live/http/serve.js';
import { RequestError } from '../../dist/live/live.js';
import { test } from './live-http.js';

const MB = 1024 * 1024;
const NO_TOKEN = { Authorization: undefined };
const GLOBALS = [Request, Response];

test('it listens on loopback with a token of its own, and leaves the globals of the worker alone', async ({
  live,
  server,
  api,
}) => {
  const other = await serve(live);
  await other.close();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  expect(other.token).not.toBe(server.token);
  await api.send('GET /api/overview');
  expect([Request, Response]).toEqual(GLOBALS);
});

test('a port that is taken is an error that says so', async ({ live, server }) => {
  const port = Number(new URL(server.origin).port);
  await expect(serve(live, { port })).rejects.toThrow(`cannot listen on port ${port}: it is in use`);
});

test('no route answers without the token, or with a wrong one', async ({ live, server, api }) => {
  for (const { method, path } of [...ROUTES, { method: 'GET', path: '/nowhere' }]) {
    for (const Authorization of [undefined, 'Bearer x', `Bearer ${server.token}0`, server.token]) {
      const { status } = await api.send(`${method} ${path}`, { headers: { Authorization } });
      expect(status, `${method} ${path}`).toBe(401);
    }
  }
  expect(live.calls).toEqual([]);
});

test('the token in an address serves for reading, never for acting', async ({ live, server, api }) => {
  const withToken = (address: string) => api.send(`${address}?token=${server.token}`, { headers: NO_TOKEN });
  expect(await withToken('GET /')).toMatchObject({ status: 200, body: expect.stringContaining('<script') });
  expect(await withToken('GET /api/tasks/t1')).toMatchObject({ status: 200 });
  expect(await withToken('POST /api/tasks/t1/cancel')).toMatchObject({ status: 401, field: 'Authorization' });
  expect(await withToken('DELETE /api/chats/c1')).toMatchObject({ status: 401 });
  expect(live.calls).toEqual([]);
});

test('a person without the token is told where to find the address', async ({ server, api }) => {
  const { headers, body } = await api.send('GET /?token=old', { headers: NO_TOKEN });
  expect(headers['content-type']).toContain('text/html');
  expect(body).toContain('printed in the terminal');
  expect(body).not.toContain(server.token);
});

test('Host must be a loopback name with our port, and an Origin our own', async ({ server, api }) => {
  const { port } = new URL(server.origin);
  const send = (headers: Record<string, string>) => api.send('POST /api/resume', { headers });
  for (const Host of [`shop.test:${port}`, `localhost.shop.test:${port}`, '127.0.0.1:1', 'localhost'])
    expect(await send({ Host }), Host).toMatchObject({ status: 403, field: 'Host' });
  for (const Origin of ['http://shop.test', 'null', 'http://127.0.0.1:1', `https://127.0.0.1:${port}`])
    expect(await send({ Origin }), Origin).toMatchObject({ status: 403, field: 'Origin' });
  expect(await send({ Origin: server.origin })).toMatchObject({ status: 204 });
  expect(await send({ Host: `localhost:${port}`, Origin: `http://localhost:${port}` })).toMatchObject({ status: 204 });
});

test('no answer may be stored, sniffed, framed or shared with another site', async ({ api }) => {
  const answers = await Promise.all([
    ...['/', '/api/overview', '/api/phones/pixel/screen', '/api/chats/c1/replay', '/nowhere', '/a\\b'].map((path) =>
      api.send(`GET ${path}`),
    ),
    api.open('GET /api/events'),
    api.send('GET /', { headers: NO_TOKEN }),
    api.send('POST /api/tasks'),
    api.send('OPTIONS /api/tasks', {
      headers: { Origin: 'http://shop.test', 'Access-Control-Request-Method': 'POST' },
    }),
  ]);
  for (const { headers } of answers) {
    expect(headers).toMatchObject({
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
      'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
    });
    expect(Object.keys(headers).join()).not.toContain('access-control');
  }
  expect(answers[0].headers['content-security-policy']).toContain("script-src 'sha256-");
});

test('a bad request is refused by the name of its field', async ({ live, api }) => {
  const file = (changes: object) => ({ goal: 'a', files: [{ name: 'a.txt', base64: 'YQ==', ...changes }] });
  const gestures = 'POST /api/phones/pixel/gestures';
  const cases: [address: string, body: unknown, field: string, message: string][] = [
    ['POST /api/tasks', undefined, 'goal', '"goal" is missing. It must be text.'],
    ['POST /api/tasks', { goal: '  ' }, 'goal', 'must not be empty'],
    ['POST /api/tasks', { gaol: 'a' }, 'gaol', 'is not a known field. Did you mean "goal"?'],
    ['POST /api/tasks', { goal: 'a', zzz: 1 }, 'zzz', 'The known ones are goal, chat,'],
    ['POST /api/tasks', { goal: 'a', effort: 'hihg' }, 'effort', 'Did you mean "high"?'],
    ['POST /api/tasks', { goal: 'a', effort: { toString: 1 } }, 'effort', 'must be one of "none",'],
    ['POST /api/tasks', { goal: 'a', vars: { n: null } }, 'vars.n', 'must be text or a number'],
    ['POST /api/tasks', file({ base64: 'no!' }), 'files.0.base64', 'in base64'],
    ['POST /api/tasks', file({ name: '../a.txt' }), 'files.0.name', 'with no folder'],
    ['POST /api/tasks', file({ mimetype: 'a' }), 'files.0.mimetype', 'Did you mean "mimeType"?'],
    ['POST /api/tasks', [], 'body', 'The body must be an object.'],
    ['POST /api/tasks', '{"goal":"a",}', 'body', 'not valid JSON in UTF-8 at position 12'],
    ['POST /api/tasks', Buffer.from('{"goal":"\xff"}', 'latin1'), 'body', 'not valid JSON in UTF-8'],
    ['POST /api/tasks/t1/answer', {}, 'body', 'must have one of "text", "fields"'],
    ['POST /api/tasks/t1/answer', { text: 'a', approved: true }, 'body', 'must have one of'],
    ['POST /api/tasks/t1/answer', { choice: 'change' }, 'text', 'says what to change'],
    ['POST /api/tasks/t1/approve', { approved: 'false' }, 'approved', 'must be true or false'],
    ['POST /api/tasks/t1/cancel', { now: true }, 'now', 'takes none'],
    [gestures, { do: 'swype' }, 'do', 'Did you mean "swipe"?'],
    [gestures, { do: 'tap', at: { x: -1, y: 0 } }, 'at.x', 'must be 0 or more'],
    [gestures, 'null', 'body', 'must be an object'],
    ['GET /api/tasks/t1?wait=soon', undefined, 'wait', 'a number of seconds, from 0 to 240'],
    ['GET /api/tasks/t1?wait=1000', undefined, 'wait', '240'],
    ['GET /api/tasks/t1?wiat=1', undefined, 'wiat', 'Did you mean "wait"?'],
  ];
  for (const [address, body, field, message] of cases)
    expect
      .soft(await api.send(address, { body }))
      .toMatchObject({ status: 400, field, message: expect.stringContaining(message) });
  expect(live.calls).toEqual([]);
});

test('an unknown path, another method and another type each have their status', async ({ api }) => {
  expect(await api.send('GET /api/task')).toMatchObject({ status: 404, field: 'path' });
  expect(await api.send('PUT /api/chats/c1')).toMatchObject({ status: 405, headers: { allow: 'GET, DELETE' } });
  for (const type of ['text/plain', 'application/x-www-form-urlencoded', 'application/jsonp', undefined]) {
    const answer = await api.send('POST /api/tasks', { body: { goal: 'a' }, headers: { 'Content-Type': type } });
    expect(answer, type).toMatchObject({ status: 415, field: 'Content-Type' });
  }
});

for (const isChunked of [false, true]) {
  test(`10 MB of files fit a task, and little fits elsewhere${isChunked ? ', in chunks too' : ''}`, async ({
    live,
    api,
  }) => {
    const withFile = (buffer: Buffer) => ({ goal: 'a', files: [{ name: 'a.txt', base64: buffer.toString('base64') }] });
    const tooLarge = { status: 413, field: 'body' };
    const steer = { body: { text: 'a'.repeat(70_000) }, isChunked };
    expect(await api.send('POST /api/tasks/t1/steer', steer)).toMatchObject(tooLarge);
    expect(await api.send('POST /api/tasks', { body: withFile(Buffer.alloc(11 * MB)), isChunked })).toMatchObject(
      tooLarge,
    );

    const content = Buffer.alloc(10 * MB, 'mug');
    expect(await api.send('POST /api/tasks', { body: withFile(content), isChunked })).toMatchObject({ status: 202 });
    const received = live.calls.map(([, task]) => (task as { files: { buffer: Buffer }[] }).files[0]!.buffer);
    expect(received.map((buffer) => buffer.equals(content))).toEqual([true]);
  });
}

test('no error quotes a secret', async ({ live, api }) => {
  const password = 'tr0ub4dor-x9';
  live.start = async ({ secrets }) => {
    throw new DeviceError(`Could not type ${secret(secrets!.password).reveal()}`);
  };
  const bodies = [
    `{"secrets":{"password":${password}}}`,
    { goal: 'a', secrets: password },
    { goal: 'a', secrets: { password: [password] } },
    { goal: 'a', secret: { password } },
    { goal: 'a', secrets: { password } },
  ];
  for (const body of bodies) {
    const answer = await api.send('POST /api/tasks', { body });
    expect(answer.message).toBeTruthy();
    expect(answer.body).not.toContain('tr0ub');
  }
});

test("the engine's errors keep their message, under a status that says whose fault it is", async ({ live, api }) => {
  const cases: [unknown, object][] = [
    [
      new RequestError('invalid', 'No such phone.', 'phone'),
      { status: 400, message: 'No such phone.', field: 'phone' },
    ],
    [new RequestError('unknown', 'No such chat.'), { status: 404 }],
    [new RequestError('conflict', 'It has ended.'), { status: 409 }],
    [new DeviceError('Appium did not start.'), { status: 502, message: 'Appium did not start.' }],
    [new TypeError('A bug'), { status: 500, message: expect.stringContaining('A bug') }],
    ['no error at all', { status: 500, message: expect.stringContaining('no error at all') }],
  ];
  for (const [error, expected] of cases) {
    live.connect = () => Promise.reject(error);
    expect(await api.send('POST /api/phones/pixel/connect')).toMatchObject(expected);
  }
});
