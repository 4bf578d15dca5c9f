import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { cardOf, type LiveDouble } from '../doubles/live.js';
import { eventsIn, test } from './live-http.js';

const FOR_EVER = 'GET /api/tasks/t1?wait=240';

function expectListeners(live: LiveDouble, count: number) {
  return expect.poll(() => live.listeners.size, { intervals: [10] }).toBe(count);
}

test('a wait lasts through steps and a take-over, and ends with a question or with the task', async ({ live, api }) => {
  const asked = api.send(FOR_EVER);
  await expectListeners(live, 1);
  live.change({ status: 'waiting' });
  live.emit({ type: 'task', task: { ...live.current, id: 't2', status: 'passed' } });
  await api.send('GET /api/overview');
  live.change({ cards: [cardOf({})] });
  expect((await asked).json.cards).toHaveLength(1);

  live.change({ status: 'working', cards: [cardOf({ status: 'answered' })] });
  const ended = api.send(FOR_EVER);
  await expectListeners(live, 1);
  live.change({ status: 'passed' });
  expect((await ended).json.status).toBe('passed');
  expect((await api.send(FOR_EVER)).json.status).toBe('passed');
  expect(live.listeners.size).toBe(0);
});

test('a wait that runs out gives the task as it is', async ({ live, api }) => {
  expect((await api.send('GET /api/tasks/t1?wait=0.05')).json.status).toBe('working');
  expect(live.listeners.size).toBe(0);
});

test("a task's stream has only that task, and ends with it", async ({ live, api }) => {
  const stream = await api.open('GET /api/tasks/t1/events');
  live.emit({ type: 'task', task: { ...live.current, id: 't2', status: 'failed' } });
  live.emit({ type: 'overview', overview: live.overview() });
  live.change({ status: 'passed', answer: 'two\nlines' });
  expect(eventsIn(await text(stream))).toMatchObject([
    { task: { id: 't1', status: 'working' } },
    { task: { id: 't1', status: 'passed', answer: 'two\nlines' } },
  ]);
  expect(await api.send('GET /api/tasks/t9/events')).toMatchObject({ status: 404, field: 'id' });
});

test("a task's stream ends when its chat is deleted", async ({ live, api }) => {
  const stream = await api.open('GET /api/tasks/t1/events');
  live.emit({ type: 'deleted', chat: 'c1' });
  expect(eventsIn(await text(stream)).at(-1)).toEqual({ type: 'deleted', chat: 'c1' });
});

test('a client that leaves is forgotten, be it in a stream, a wait or an upload', async ({ live, server, api }) => {
  const headers = { Authorization: `Bearer ${server.token}`, 'Content-Type': 'application/json' };
  const upload = request(`${server.origin}/api/tasks`, { method: 'POST', headers });
  upload.write('{"goal":');
  const paths = ['events', 'tasks/t1/events', 'tasks/t1?wait=240'];
  const readers = paths.map((path) => request(`${server.origin}/api/${path}`, { headers }).end());
  await expectListeners(live, 3);
  for (const client of [upload, ...readers]) client.on('error', () => {}).destroy();
  await expectListeners(live, 0);
  expect(await api.send('HEAD /api/events')).toMatchObject({ status: 200 });
  expect(live.listeners.size).toBe(0);
  expect(live.calls).toEqual([]);
});

test('a slow reader skips states that are out of date, and still gets the last', async ({ live, api }) => {
  const stream = await api.open('GET /api/tasks/t1/events');
  const answer = 'a'.repeat(500_000);
  for (let worked = 0; worked < 300; worked++) {
    live.change({ answer, worked });
    await setImmediate();
  }
  live.change({ status: 'passed' });
  const events = eventsIn(await text(stream));
  expect(events.length).toBeLessThan(100);
  expect(events.at(-1).task).toMatchObject({ status: 'passed', worked: 299 });
});

test('closing ends streams after their last event, and answers the waits', async ({ live, server, api }) => {
  const stream = await api.open('GET /api/events');
  const waited = api.send(FOR_EVER);
  await expectListeners(live, 2);
  live.emit({ type: 'deleted', chat: 'c2' });
  await server.close();
  expect(eventsIn(await text(stream)).map(({ type }) => type)).toEqual(['overview', 'deleted']);
  expect((await waited).json.status).toBe('working');
  expect(live.listeners.size).toBe(0);
});

test('the request that leads to the close is answered, and one that hangs does not hold it up', async ({
  live,
  server,
  api,
}) => {
  const reached = new EventTarget();
  live.connect = () => new Promise(() => reached.dispatchEvent(new Event('connect')));
  live.resume = () => void server.close();
  const hung = api.send('POST /api/phones/pixel/connect').catch((error: Error) => error.message);
  await once(reached, 'connect');
  expect(await api.send('POST /api/resume')).toMatchObject({ status: 204 });
  await server.close();
  expect(await hung).toBe('socket hang up');
});
