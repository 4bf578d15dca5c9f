import { inspect } from 'node:util';
import type { ScriptedReply } from '../doubles/model-server.js';
import { expect, failureOf, KEY, OK, refusal, test } from './model.js';

const choice = (fields: object) => ({ status: 200, body: { choices: [fields] } });
const gemini = (code: number, message: string, details = []) => ({
  status: code,
  body: [{ error: { code, message, details } }],
});

for (const [where, content] of Object.entries({
  'in a fence': 'Here:\n```json\n{"ok":"a } and ```"}\n```',
  'after thoughts': '<think>{"ok":false}</think>\n{"ok":"a } and ```"}',
  'amid prose': 'I typed {{name}}, so "it is" {"ok":"a } and ```"}. Anything else?',
})) {
  test(`JSON ${where} is accepted`, async ({ serve }) => {
    expect((await (await serve(() => ({ content }))).ask()).json).toEqual({ ok: 'a } and ```' });
  });
}

for (const [why, reply] of Object.entries({
  'was empty': { content: null },
  'was not JSON': { content: '<think>Perhaps {"ok":true}' },
  'held more than one JSON object': { content: 'The app says {"ok":true}, but {"ok":false}' },
  'was cut off in the middle': { content: '{"evidence":[{"ok":true},' },
  'was cut off at 200 output tokens': choice({ finish_reason: 'length', message: { content: '{"ok":' } }),
  "was cut off, as the model's context was full": { content: '{"ok":', finish: 'length' },
  'refused: Not with [key].': choice({ message: { refusal: `Not with ${KEY}.` } }),
})) {
  test(`"${why}" is a fault that still counts its tokens`, async ({ serve }) => {
    const { ask, usage } = await serve(() => reply);
    expect(await ask()).toMatchObject({ json: undefined, fault: { why: expect.stringContaining(why) } });
    expect(usage.inputTokens).toBeGreaterThan(20);
  });
}

const PASSING: Record<string, [reply: ScriptedReply, isCounted: boolean]> = {
  'a 408': [refusal(408, 'Slow'), false],
  'a rate limit': [refusal(429, 'Slow down'), false],
  "Gemini's rate limit": [gemini(429, 'You exceeded your current quota', [{ retryDelay: '0s' }]), false],
  'a 503': [refusal(503, 'Busy'), false],
  "a gateway's timeout": [refusal(504, 'Gave up'), true],
  'a reset': [{ fault: 'reset' }, true],
  'a reset in the body': [{ fault: 'reset in the body' }, true],
  'a body that breaks off': [{ status: 200, body: '{"choices":[' }, true],
  'an error inside a 200': [refusal(200, 'Upstream died', { code: 502 }), true],
};

for (const [what, [reply, isCounted]] of Object.entries(PASSING)) {
  test(`${what} is tried again, and ${isCounted ? 'counts at its worst' : 'costs nothing'}`, async ({ serve }) => {
    const { ask, usage } = await serve(({ number }) => (number === 1 ? reply : OK));
    expect((await ask()).json).toEqual(OK.json);
    expect(usage).toMatchObject(isCounted ? { calls: 2, outputTokens: 203 } : { calls: 1, outputTokens: 3 });
  });
}

const LASTING: Record<string, [reply: ScriptedReply, message: RegExp]> = {
  'a wrong key': [refusal(401, `Bad key ${KEY}`), /401 Bad key.*OPENAI_API_KEY/s],
  'a wrong key at Gemini': [gemini(400, 'API key not valid.'), /400 API key not valid.*OPENAI_API_KEY/s],
  'an unknown model': [{ status: 404 }, /AGENT_MODEL/],
  'an exhausted quota': [refusal(429, 'No', { code: 'insufficient_quota' }), /out of credit/],
  "Gemini's daily quota": [gemini(429, 'Quota', [{ quotaId: 'RequestsPerDayPerProject' }]), /quota is used up/],
  'a wait of an hour': [{ status: 429, headers: { 'retry-after': '3600' } }, /asks for a wait of 3600 s/],
  'a wait until a date': [{ status: 503, headers: { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' } }, /a wait of/],
  'no credit, inside a 200': [refusal(200, 'Pay up', { code: 402 }), /402 Pay up.*out of credit/s],
  'a context that is too long': [
    { status: 400, body: { object: 'error', message: "This model's maximum context length is 4096 tokens." } },
    /400 This model's.*too long for the model's context/s,
  ],
  'a filtered prompt': [refusal(400, 'The image was filtered', { code: 'content_filter' }), /content filter/],
  'a web page': [{ status: 200, body: '<html>', headers: { 'content-type': 'text/html' } }, /OPENAI_BASE_URL/],
  'a reply without end': [{ fault: 'flood' }, /more than 2 MB/],
};

for (const [what, [reply, message]] of Object.entries(LASTING)) {
  test(`${what} fails at once with the cause and without the key`, async ({ serve }) => {
    const { ask, requests } = await serve(() => reply);
    const error = await failureOf(ask());
    expect(error).toMatchObject({ name: 'ModelError', message: expect.stringMatching(message) });
    expect(inspect(error)).not.toContain(KEY);
    expect(requests).toHaveLength(1);
  });
}

test('a server that stays down is given up after a few attempts', async ({ serve }) => {
  const { ask } = await serve(() => refusal(500, 'Broken'));
  await expect(ask()).rejects.toThrow('in 4 attempts: 500 Broken');
});

test('a server that is not running is named, and costs nothing', async ({ serve }) => {
  const server = await serve(() => OK);
  await server.close();
  await expect(server.ask()).rejects.toThrow(`${server.url} could not be reached in 4 attempts`);
  expect(server.usage.calls).toBe(0);
});

test('a hang, before the body or in it, ends at the timeout and counts at its worst', async ({ serve }) => {
  for (const reply of [{ fault: 'hang' }, { status: 200, body: '{', headers: { 'content-length': '99' } }] as const) {
    const { ask, usage } = await serve(() => reply, { timeout: 200 });
    await expect(ask()).rejects.toThrow('did not answer in 0.2 s. Raise model.timeout');
    expect(usage).toMatchObject({ calls: 1, outputTokens: 200 });
  }
});

test('a timeout beyond the five minutes of fetch works too', async ({ serve }) => {
  const { ask } = await serve(() => OK, { timeout: 900_000 });
  expect((await ask()).json).toEqual(OK.json);
});

test('aborting ends a call in flight, which counts, and a wait between attempts', async ({ serve }) => {
  for (const reply of [{ fault: 'hang' }, { status: 429, headers: { 'retry-after': '59' } }] as const) {
    const { ask, requests, usage } = await serve(() => reply);
    const [controller, reason] = [new AbortController(), new Error('Stopped')];
    const outcome = failureOf(ask({}, controller.signal));
    await expect.poll(() => requests.length).toBe(1);
    controller.abort(reason);
    expect(await outcome).toBe(reason);
    if (!('fault' in reply)) continue;
    await expect.poll(() => requests[0]!.aborted).toBe(true);
    expect(usage.outputTokens).toBe(200);
  }
});
