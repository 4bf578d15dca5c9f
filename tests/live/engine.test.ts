import { once } from 'node:events';
import { readFileSync, utimesSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type Server } from 'node:net';
import sharp from 'sharp';
import { request } from 'undici';
import { errorShape } from '../../dist/live/http/errors.js';
import { isAtRest } from '../../dist/live/progress.js';
import type { Chat, LiveTask, Overview, PhoneSummary } from '../../dist/live/shapes.js';
import { findLeaks } from '../runner/leaks.js';
import { DESK, DeskModel, placeOf } from './desk.js';
import { expect, SLOW, test, type Rig } from './rig.js';

const SECRETS = { typed: 'Kx7-plover-Qz93', asked: 'Vb4-curlew-Wd58', byHand: 'Mn2-avocet-Rt61' };
const CONFIG = `export default { timeout: 120_000, reporter: 'json', use: {
  baseURL: process.env.SITE_URL,
  appium: process.env.APPIUM_URL,
  devicePool: { kiosk: { viewOnly: true }, desk: {} },
  model: { name: 'plain', price: { input: 1, output: 1 } },
  dailyBudget: Number(process.env.DAILY_BUDGET ?? 100),
  maxSteps: 4,
  retention: 7,
  pictures: process.env.PICTURES ?? 'on',
} };`;
const SPEC = `import { test } from 'playwright-mobile-agent';
test('records', ({ agent }) => agent.run('Press Three for the record'));`;

const model = new DeskModel();
let rig: Rig;
let tap: Server;
let session: string;

test.beforeAll(async ({ startLive, appium }) => {
  // It passes all on to Appium, and notes the session that was last used.
  tap = createServer((client) => {
    const server = connect(Number(new URL(appium).port), '127.0.0.1');
    client.on('data', (data) => (session = /\/session\/[\w-]{36}/.exec(String(data))?.[0] ?? session));
    for (const socket of [client, server]) socket.on('error', () => (client.destroy(), server.destroy()));
    client.pipe(server).pipe(client);
  });
  await once(tap.listen(0, '127.0.0.1'), 'listening');
  const address = Object.assign(new URL(appium), { port: (tap.address() as AddressInfo).port });
  rig = await startLive(
    { html: DESK, scripts: model.scripts, files: { 'playwright.config.ts': CONFIG, 'desk.spec.ts': SPEC } },
    { env: { APPIUM_URL: address.href } },
  );
});

test.afterAll(async () => {
  await rig.stop();
  tap.close();
});

const start = (goal: string, more = {}) => rig.api.post<LiveTask>('/api/tasks', { goal, ...more });
const act = (task: LiveTask, deed: string, body = {}) => rig.api.post<LiveTask>(`/api/tasks/${task.id}/${deed}`, body);
const onDesk = (deed: string, body = {}) => rig.api.post(`/api/phones/desk/${deed}`, body);
const touch = (name: string) => onDesk('gestures', { do: 'tap', at: placeOf(name) });
const stepsOf = ({ steps }: LiveTask) =>
  steps.filter(({ by }) => by !== 'finding').map(({ by, title }) => `${by}: ${title}`);
const overview = () => rig.api.get<Overview>('/api/overview');
const phone = async (name: string) => (await overview()).phones.find((each) => each.name === name) as PhoneSummary;

/** A task that ends where it should ask, or asks where it should end, fails the test at once. */
async function atRest({ id }: LiveTask, asks: boolean): Promise<LiveTask> {
  const task = await rig.api.until(id, isAtRest);
  expect(task.status === 'waiting', JSON.stringify(task, null, 2)).toBe(asks);
  return task;
}

const ended = (task: LiveTask) => atRest(task, false);
const asking = (task: LiveTask) => atRest(task, true);

async function refusal(route: string, body = {}) {
  const { status, body: reply } = await rig.api.call<{ error?: object }>('POST', route, body);
  return { status, ...reply.error };
}

async function settled(id: string): Promise<Chat> {
  await ended((await rig.api.chat(id)).tasks.at(-1)!);
  return rig.api.chat(id);
}

/** Follows the events, and returns what gives all their text so far. */
async function listen(): Promise<() => string> {
  const { body } = await fetch(`${rig.api.origin}/api/events?token=${rig.token}`);
  let text = '';
  const sink = new WritableStream<string>({ write: (piece) => void (text += piece) });
  body!
    .pipeThrough(new TextDecoderStream())
    .pipeTo(sink)
    .catch(() => {});
  return () => text;
}

/** Whether the line of the log is blanked. */
async function hidesLog(route: string): Promise<boolean> {
  const line = sharp(await rig.api.get<Buffer>(route)).extract({ left: 20, top: 60, width: 100, height: 12 });
  return (await line.greyscale().raw().toBuffer()).every((level) => level < 70);
}

test('a goal shows its plan, steps and pictures as it runs, and ends with its answer and cost', async () => {
  const events = await listen();
  const judge = model.hold('verdict');
  const task = await start('Press {{first}} and Two', { vars: { first: 'it' } });
  await judge.thinking;
  await expect.poll(events, SLOW).toMatch(/"status":"working".*Tap button \\"Two\\".*"picture":"\w+\.jpg"/);
  expect(await phone('desk')).toMatchObject({ status: 'working', size: { width: expect.any(Number) } });
  judge.release();

  const { steps, usage, worked, chat, ...rest } = await ended(task);
  expect(rest).toMatchObject({ status: 'passed', answer: 'Log: Two', plan: ['Do it'], phone: 'desk' });
  expect(steps.map(({ by }) => by)).toEqual(['model', 'finding']);
  expect(usage).toMatchObject({ calls: 3, steps: 1 });
  expect(Math.min(usage.cost, worked)).toBeGreaterThan(0);
  expect(await hidesLog(`/api/chats/${chat}/pictures/${steps[1].picture}`)).toBe(false);

  await rig.api.run('Press One as {{first}} says', { chat, effort: 'low' });
  expect(rig.model.requests.at(-2)?.body.reasoning_effort).toBe('low');
  expect(rig.model.requests.at(-2)?.text).toContain('"Press it and Two" → "Log: Two"');
  expect(rig.project.list('flows')).toEqual([]);
});

test('bad input is refused by its field, and leaves no chat behind', async () => {
  const before = await rig.api.get('/api/chats');
  const file = (name: string) => ({ name, base64: 'aGk=' });
  const cases: [body: object, field: string, words: string][] = [
    [{ goal: 'Press {{nmae}}', vars: { name: 'One' } }, 'goal', '{{nmae}} has no value. Did you mean'],
    [{ goal: 'Press {{a b}}' }, 'goal', 'is not a var'],
    [{ goal: `Enter ${SECRETS.typed}`, secrets: { pin: SECRETS.typed } }, 'goal', 'holds the value of a secret'],
    [{ goal: 'Go', vars: { pin: 1 }, secrets: { pin: SECRETS.typed } }, 'vars.pin', 'both a var and a secret'],
    [{ goal: 'Go', files: Array.from({ length: 6 }, (_, at) => file(`${at}.txt`)) }, 'files', 'may have 5'],
    [{ goal: 'Go', phone: 'dusk' }, 'phone', 'There is no phone "dusk"'],
  ];
  for (const [body, field, words] of cases)
    expect(await refusal('/api/tasks', body)).toMatchObject({ field, message: expect.stringContaining(words) });
  expect(await rig.api.get('/api/chats')).toEqual(before);
});

test('a request without the token, from another site or with too large a body starts nothing', async () => {
  const before = await rig.api.get('/api/chats');
  const post = async (headers: object, goal = 'Press One') => {
    const { statusCode, body } = await request(`${rig.api.origin}/api/tasks`, {
      method: 'POST',
      headers: { authorization: `Bearer ${rig.token}`, 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ goal }),
    });
    return [statusCode, errorShape.parse(await body.json()).error.field];
  };
  expect(await post({ authorization: 'Bearer stale' })).toEqual([401, 'Authorization']);
  expect(await post({ host: 'shop.test' })).toEqual([403, 'Host']);
  expect(await post({ origin: new URL(rig.site.url).origin })).toEqual([403, 'Origin']);
  expect(await post({}, 'x'.repeat(15 * 1024 * 1024))).toEqual([413, 'body']);
  expect(await rig.api.get('/api/chats')).toEqual(before);
});

test('messages are read in order at the next step, and those that come too late become the next tasks', async () => {
  const actor = model.hold('decision');
  const task = await start('Press One');
  await actor.thinking;
  for (const text of ['Then Three', 'Then Two']) await act(task, 'steer', { text });
  const judge = model.hold('verdict');
  actor.release();
  await judge.thinking;
  for (const text of ['Two again', 'Three again']) await act(task, 'steer', { text });
  judge.release();

  const first = await ended(task);
  expect(first).toMatchObject({ answer: 'Log: One Three Two', messages: [{ status: 'read' }, { status: 'read' }] });
  const { tasks } = await settled(task.chat);
  expect(tasks.map(({ goal }) => goal)).toEqual(['Press One', 'Two again', 'Three again']);
});

test('two chats take turns on one phone, and Stop keeps an unread message without starting it', async () => {
  const actor = model.hold('decision');
  const first = await start('Press One');
  await actor.thinking;
  const [second, third] = [await start('Press Two'), await start('Press Three', { chat: first.chat })];
  expect([second.status, third.status]).toEqual(['queued', 'queued']);
  await act(first, 'steer', { text: 'Then Pay' });

  expect(await act(first, 'cancel')).toMatchObject({ status: 'cancelled', messages: [{ status: 'waiting' }] });
  actor.release();
  expect((await ended(second)).answer).toBe('Log: Two');
  expect((await ended(third)).answer).toBe('Log: Two Three');
  expect((await rig.api.chat(first.chat)).tasks).toHaveLength(2);
  expect(await refusal(`/api/tasks/${first.id}/steer`, { text: 'Go' })).toMatchObject({ status: 409 });
});

test('a risky step waits for a yes, which covers its chat and no other', async () => {
  const task = await asking(await start('Press Pay, then Delete'));
  expect(task).toMatchObject({ status: 'waiting', cards: [{ kind: 'approval', risk: 'pay' }] });
  expect(await refusal('/api/phones/desk/take-over')).toMatchObject({ status: 409 });
  expect(await refusal(`/api/tasks/${task.id}/answer`, { text: 'yes' })).toMatchObject({ field: 'approved' });
  await act(task, 'approve', { approved: true });
  expect(await ended(task)).toMatchObject({ answer: 'Log: Pay Delete', cards: [{ answer: 'Approved' }] });

  const other = await asking(await start('Press Pay'));
  await act(other, 'approve', { approved: false });
  expect((await ended(other)).error?.message).toContain('would pay, and was not done: you declined it');
});

test('a plain message answers an open question', async () => {
  const task = await asking(await start('Press my favourite'));
  expect(task.cards).toMatchObject([{ kind: 'question', text: 'Which is your favourite?' }]);
  await act(task, 'steer', { text: 'Two' });
  expect(await ended(task)).toMatchObject({ answer: 'Log: Two', messages: [], cards: [{ answer: 'Two' }] });
});

test('a person who takes over while the model thinks has the phone at once, and the agent goes on after', async () => {
  const actor = model.hold('decision');
  const task = await start('Press One');
  await actor.thinking;
  await onDesk('take-over');
  actor.release();
  await Promise.all([touch('Two'), onDesk('take-over')]);
  const held = await rig.api.get<LiveTask>(`/api/tasks/${task.id}`);
  expect([held.status, ...stepsOf(held)]).toEqual(['waiting', 'person: Tap button "Two"']);

  await onDesk('hand-back', { note: 'Then Three' });
  const passed = await ended(task);
  expect(passed.answer).toBe('Log: Two One Three');
  expect(stepsOf(passed)).toEqual(['person: Tap button "Two"', 'model: Tap button "One"', 'model: Tap button "Three"']);
});

test('a stuck agent can be asked again, or helped by hand', async () => {
  const task = await asking(await start('Fly'));
  await act(task, 'answer', { choice: 'again' });
  await asking(task);
  await onDesk('take-over');
  await touch('One');
  await onDesk('hand-back');
  const cards = [{ kind: 'stuck', answer: 'Ask again' }, { status: 'closed' }];
  expect(await ended(task)).toMatchObject({ status: 'passed', cards });
});

test('a frozen screen can have its step skipped, which no test can be made of, or be stopped', async () => {
  const task = await asking(await start('Press Jam, then One'));
  expect(task.cards).toMatchObject([{ kind: 'frozen', text: expect.stringContaining('nothing changed') }]);
  await act(task, 'answer', { choice: 'skip' });
  const answer = expect.stringMatching(/^A step was skipped\. Tap button "Jam".*\nLog: One$/);
  expect(await ended(task)).toMatchObject({ status: 'partial', answer });
  expect(await refusal(`/api/chats/${task.chat}/save`, { tasks: [task.id] })).toMatchObject({
    message: expect.stringContaining('has not passed'),
  });

  const stopped = await act(await asking(await start('Fly')), 'cancel');
  expect(stopped).toMatchObject({ status: 'cancelled', cards: [{ kind: 'stuck', status: 'closed' }] });
});

test('gestures between goals are a task of their own, and no goal starts until the phone is handed back', async () => {
  expect(await refusal('/api/phones/desk/gestures', { do: 'back' })).toMatchObject({ status: 409 });
  const { id } = await rig.api.post<Chat>('/api/chats', { phone: 'desk' });
  await onDesk('take-over', { chat: id });
  const queued = await start('Press One', { chat: id });
  await touch('Two');
  expect((await phone('desk')).status).toBe('manual');
  expect((await rig.api.chat(id)).tasks.map(({ status }) => status)).toEqual(['waiting', 'queued']);

  await onDesk('hand-back', { note: 'Press Three' });
  expect((await settled(id)).tasks).toMatchObject([
    { kind: 'manual', status: 'passed', steps: [{ by: 'person', picture: expect.any(String) }] },
    { id: queued.id },
    { goal: 'Press Three', answer: 'Log: Two One Three' },
  ]);
});

test('deleting a chat stops its task, frees the phone and removes its files', async () => {
  const task = await asking(await start('Press my favourite'));
  await rig.api.call('DELETE', `/api/chats/${task.chat}`);
  expect((await rig.api.call('GET', `/api/tasks/${task.id}`)).status).toBe(404);
  expect((await phone('desk')).status).toBe('ready');
  expect(rig.project.list(`.agent-chats/${task.chat}`)).toEqual([]);
});

test('a note that is handed back as its chat is deleted starts nothing', async () => {
  const { id } = await rig.api.post<Chat>('/api/chats', { phone: 'desk' });
  await onDesk('take-over', { chat: id });
  await Promise.allSettled([
    touch('Two'),
    onDesk('hand-back', { note: 'Press my favourite' }),
    // A round trip first, so that the hand-back is waiting for the tap.
    overview().then(() => rig.api.call('DELETE', `/api/chats/${id}`)),
  ]);
  expect((await phone('desk')).status).toBe('ready');
});

test('a view-only phone launches its app, and refuses all else', async () => {
  const viewOnly = { status: 409, message: expect.stringContaining('"kiosk" is view-only') };
  expect(await refusal('/api/tasks', { goal: 'Press One', phone: 'kiosk' })).toMatchObject(viewOnly);
  expect(await refusal('/api/phones/kiosk/take-over')).toMatchObject(viewOnly);
  expect(await refusal('/api/phones/kiosk/gestures', { do: 'home' })).toMatchObject(viewOnly);

  await rig.api.post('/api/phones/kiosk/gestures', { do: 'launch' });
  expect((await rig.api.call('GET', '/api/phones/kiosk/screen')).status).toBe(200);
  await rig.api.post('/api/phones/kiosk/release');
  expect((await rig.api.call('GET', '/api/phones/kiosk/screen')).status).toBe(204);
});

test('a phone whose session has died says so, and connects again', async ({ appium }) => {
  await rig.api.run('Press One');
  await fetch(appium.replace(/\/$/, '') + session, { method: 'DELETE' });
  await expect.poll(async () => (await rig.api.call('GET', '/api/phones/desk/screen')).status, SLOW).toBe(204);
  expect(await phone('desk')).toMatchObject({ status: 'failed', detail: expect.any(String) });
  await onDesk('connect');
  expect((await rig.api.call('GET', '/api/phones/desk/screen')).status).toBe(200);
});

test('a secret, whether sent, asked for or typed by hand, is in no event, file, request or picture', async () => {
  const events = await listen();
  const sent = await rig.api.run('Enter {{pin}}', { secrets: { pin: SECRETS.typed } });
  expect(sent.answer).toBe('Log: {{pin}}');
  expect(await hidesLog(`/api/chats/${sent.chat}/pictures/${sent.steps.at(-1)?.picture}`)).toBe(true);

  const asked = await asking(await start('Sign in'));
  expect(asked.cards).toMatchObject([{ kind: 'sign-in', fields: ['Account'] }]);
  expect(await refusal(`/api/tasks/${asked.id}/steer`, { text: SECRETS.asked })).toMatchObject({
    status: 409,
    message: expect.stringContaining('a message is not kept secret'),
  });
  await act(asked, 'answer', { fields: { Account: SECRETS.asked } });
  expect((await ended(asked)).answer).toBe('Log: {{account}}');

  const { id } = await rig.api.post<Chat>('/api/chats', { phone: 'desk' });
  await onDesk('take-over', { chat: id });
  await touch('Account');
  await onDesk('gestures', { do: 'type', text: SECRETS.byHand, secret: true });
  expect(await hidesLog('/api/phones/desk/screen')).toBe(false);
  await touch('Enter');
  expect(await hidesLog('/api/phones/desk/screen')).toBe(true);
  await onDesk('hand-back');

  // Under the name of the other secret, a spec would type one for both.
  expect(stepsOf((await rig.api.chat(id)).tasks[0])).toContainEqual(expect.stringContaining('{{account2}}'));

  const replay = await rig.api.get<Buffer>(`/api/chats/${id}/replay`);
  const files = Object.fromEntries(rig.project.list().map((file) => [file, readFileSync(rig.project.path(file))]));
  const requests = JSON.stringify(rig.model.requests.map(({ text }) => text));
  expect(String(files[`.agent-chats/${asked.chat}/chat.json`])).toContain('{{account}}');
  const places = { ...files, replay, requests, events: events(), output: rig.command.output };
  expect(findLeaks(places, Object.values(SECRETS))).toEqual([]);
});

test('a restart removes old pictures, and a question from before it can be dealt with by hand', async () => {
  const { chat, steps } = await rig.api.run('Press One');
  const route = `/api/chats/${chat}/pictures/${steps.at(-1)?.picture}`;
  expect((await rig.api.call('GET', route)).status).toBe(200);
  const question = await asking(await start('Press my favourite'));
  await rig.stop();
  for (const file of rig.project.list(`.agent-chats/${chat}`)) utimesSync(rig.project.path(file), 0, 0);
  await rig.start();

  expect((await rig.api.call('GET', route)).status).toBe(404);
  expect((await rig.api.chat(chat)).tasks).toMatchObject([{ answer: 'Log: One' }]);
  await onDesk('take-over', { chat: question.chat });
  await touch('Two');
  await onDesk('hand-back', { note: 'Then Three' });
  expect(await ended(question)).toMatchObject({ answer: 'Log: Two Three', cards: [{ status: 'closed' }] });
});

test('after a restart a question can still be answered, and limits and approvals go on, but secrets are gone', async () => {
  const { chat } = await rig.api.run('Enter {{pin}}', { secrets: { pin: SECRETS.typed } });
  const paid = await asking(await start('Press Pay', { chat }));
  await ended(await act(paid, 'approve', { approved: true }));
  const question = await asking(await start('Press my favourite', { vars: { usual: 'Two' } }));
  const queued = await start('Press One', { chat });
  await rig.restart({ env: { PICTURES: 'retain-on-failure' } });

  expect((await ended(queued)).status).toBe('interrupted');
  expect(await rig.api.chat(question.chat)).toMatchObject({ needsAnswer: true, tasks: [{ status: 'waiting' }] });
  await ended(await rig.api.post<LiveTask>(`/api/chats/${question.chat}/start-over`));
  const passed = await ended(await act(question, 'answer', { text: 'Three, not {{usual}}' }));
  expect(passed).toMatchObject({ answer: 'Log: Three', usage: { calls: question.usage.calls + 3 } });
  expect(passed.steps.filter(({ picture }) => picture)).toEqual([]);

  // It has acted after the reset, so what follows has not run from a fresh app.
  await rig.api.run('Press Two', { chat: question.chat });
  const rehearsal = expect.stringContaining('restarted');
  expect(await rig.api.post(`/api/chats/${question.chat}/draft`)).toMatchObject({ rehearsal });

  const lost = { field: 'secrets.pin', message: expect.stringContaining('was not kept') };
  expect(await refusal('/api/tasks', { goal: 'Enter {{pin}}', chat })).toMatchObject(lost);
  const limited = await rig.api.run('Press Delete, then One', { chat });
  expect(limited).toMatchObject({
    cards: [],
    error: { message: expect.stringContaining('chat has used its 4 steps') },
  });
  expect(limited.steps).toMatchObject([
    { effect: expect.stringContaining('Two Delete') },
    { picture: expect.any(String) },
  ]);
});

test('at the daily cap a goal that needs the model fails, and a recorded one still replays', async ({ appium }) => {
  expect((await overview()).capped).toBeUndefined();
  await rig.stop();
  expect((await rig.project.run({ env: { APPIUM_URL: appium } })).exitCode).toBe(0);
  await rig.start({ env: { DAILY_BUDGET: '0.001' } });

  expect((await overview()).capped).toContain('Paused for today');
  const requests = rig.model.requests.length;
  expect((await rig.api.run('Press One')).error?.message).toContain('paused for today');
  expect(stepsOf(await rig.api.run('Press Three for the record'))).toEqual(['replayed: Tap button "Three"']);
  expect(rig.model.requests).toHaveLength(requests);
});
