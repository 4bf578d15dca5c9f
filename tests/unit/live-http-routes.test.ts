import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { cardOf } from '../doubles/live.js';
import { eventsIn, test } from './live-http.js';
import { Description } from './openapi.js';

const tap = { do: 'tap', at: { x: 1, y: 2 } };
const task = { goal: 'Sign in', chat: 'c1', effort: 'low', vars: { n: 1 }, secrets: { pin: '4821' } };

/** Every route, with what the engine should then have been asked. */
const EXAMPLES: [address: string, body?: object, call?: unknown[]][] = [
  ['GET /'],
  ['GET /api/openapi.json'],
  ['GET /api/overview'],
  ['GET /api/events'],
  ['POST /api/resume', undefined, ['resume']],
  ['GET /api/phones'],
  ['GET /api/phones/my%20phone/screen', undefined, ['screen', 'my phone']],
  ['POST /api/phones/pixel/connect', undefined, ['connect', 'pixel']],
  ['POST /api/phones/pixel/release', undefined, ['release', 'pixel']],
  ['POST /api/phones/pixel/take-over', { chat: 'c1' }, ['takeOver', 'pixel', 'c1']],
  ['POST /api/phones/pixel/gestures', tap, ['gesture', 'pixel', tap]],
  ['POST /api/phones/pixel/hand-back', { note: 'Go on' }, ['handBack', 'pixel', 'Go on']],
  ['GET /api/chats'],
  ['POST /api/chats', { phone: 'pixel' }, ['openChat', 'pixel']],
  ['GET /api/chats/c1'],
  ['DELETE /api/chats/c1', undefined, ['deleteChat', 'c1']],
  ['GET /api/chats/c1/pictures/1.jpg', undefined, ['picture', 'c1', '1.jpg']],
  ['GET /api/chats/c1/replay', undefined, ['replay', 'c1']],
  ['POST /api/chats/c1/start-over', undefined, ['startOver', 'c1']],
  ['POST /api/chats/c1/draft', { title: 'Cart' }, ['draft', 'c1', { title: 'Cart' }]],
  ['POST /api/chats/c1/save', { tasks: ['t1'] }, ['save', 'c1', { tasks: ['t1'] }]],
  [
    'POST /api/tasks',
    { ...task, files: [{ name: 'a.txt', base64: 'bXVn' }] },
    ['start', { ...task, files: [{ name: 'a.txt', buffer: Buffer.from('mug') }] }],
  ],
  ['GET /api/tasks/t1'],
  ['POST /api/tasks/t1/steer', { text: 'The red one' }, ['steer', 't1', 'The red one']],
  ['POST /api/tasks/t1/answer', { card: 'k1', text: 'Blue' }, ['answer', 't1', { text: 'Blue' }, 'k1']],
  ['POST /api/tasks/t1/approve', { approved: false }, ['answer', 't1', { approved: false }, undefined]],
  ['POST /api/tasks/t1/cancel', undefined, ['cancel', 't1']],
  ['GET /api/tasks/t1/events'],
];

test('each route asks the engine what it should, and takes and gives what the description says', async ({
  live,
  api,
}) => {
  const description = new Description((await api.send('GET /api/openapi.json')).json);
  live.change({ cards: [cardOf({ kind: 'sign-in', fields: ['Email'] })] });
  for (const [address, body, call] of EXAMPLES) {
    await test.step(address, async () => {
      const response = await api.open(address, { body });
      const type = response.headers['content-type']?.split(';')[0];
      const content =
        address === 'GET /api/events' ? String((await response.iterator().next()).value) : await text(response);
      const data = type === 'application/json' ? JSON.parse(content) : eventsIn(content)[0];
      expect(response.statusCode).toBeLessThan(300);
      expect(description.faultsOf(address, { body, status: response.statusCode!, type, data })).toEqual([]);
      expect(live.calls.splice(0)).toEqual(call ? [call] : []);
    });
  }
  expect(EXAMPLES.map(([address]) => description.operationOf(address)).sort()).toEqual(description.operations.sort());
});

test('the description fits refusals and a phone with no session, and is strict enough to refuse', async ({
  live,
  api,
}) => {
  const description = new Description((await api.send('GET /api/openapi.json')).json);
  const type = 'application/json';
  const { status, json: data } = await api.send('GET /api/tasks/t9');
  expect(description.faultsOf('GET /api/tasks/t9', { status, type, data })).toEqual([]);

  live.screen = async () => undefined;
  expect(await api.send('GET /api/phones/pixel/screen')).toMatchObject({ status: 204 });
  expect(description.faultsOf('GET /api/phones/pixel/screen', { status: 204 })).toEqual([]);

  const wrong = { body: { goal: 'a', zzz: 1 }, status: 202, type, data: { ...live.current, usage: {} } };
  expect(description.faultsOf('POST /api/tasks', wrong)).toEqual([
    'data must NOT have additional properties',
    "data/usage must have required property 'calls'",
  ]);
});
