import { readFileSync } from 'node:fs';
import type { Card, LiveTask, Overview } from '../../dist/live/shapes.js';
import { found, type Script } from '../doubles/script.js';
import { findLeaks } from '../runner/leaks.js';
import { DESK, DeskModel, placeOf } from './desk.js';
import { expect, test, type Rig } from './rig.js';

const SECRET = 'Tq5-dunlin-Hx27';
const CONFIG = `export default { use: {
  baseURL: process.env.SITE_URL,
  appium: process.env.APPIUM_URL,
  devicePool: { alice: {}, bob: {}, carol: {}, kiosk: { viewOnly: true } },
  maxSteps: 5,
} };`;

const step = (phone: string, goal: string, more = {}) => {
  const name = `${phone}-${goal.toLowerCase().match(/\w+/g)!.join('-')}`;
  return { name, phone, goal, gives: null, after: [], ...more };
};
const gives = (name: string) => ({ gives: { var: name, what: 'the log' } });
type Steps = ReturnType<typeof step>[];

const model = new DeskModel();
/** What the planner answers next. */
const plans: (Steps | Promise<Steps>)[] = [];
const script: Script = {
  ...model.scripts.any,
  workflow: async () => ({ title: 'Relay', steps: await plans.shift() }),
  reading: (screen) => found(screen.value('text "Log')),
};
let rig: Rig;

test.beforeAll(async ({ startLive }) => {
  const scripts = new Proxy({}, { get: () => script });
  rig = await startLive({ html: DESK, scripts, files: { 'playwright.config.ts': CONFIG } });
});

test.afterAll(() => rig.stop());

const start = (goal: string, request = {}) => rig.api.post<LiveTask>('/api/tasks', { goal, ...request });
const act = (task: LiveTask, deed: string, body = {}) => rig.api.post<LiveTask>(`/api/tasks/${task.id}/${deed}`, body);
const onBob = (deed: string, body = {}) => rig.api.post(`/api/phones/bob/${deed}`, body);
const now = (task: LiveTask) => rig.api.get<LiveTask>(`/api/tasks/${task.id}`);
const ended = (task: LiveTask) => rig.api.until(task.id);
const openCards = ({ cards }: LiveTask) => cards.filter(({ status }) => status === 'open');
const asking = (task: LiveTask, count = 1) => rig.api.until(task.id, (it) => openCards(it).length === count);
const begin = (task: LiveTask) => act(task, 'answer', { choice: 'start' });
const planOf = (task: LiveTask) => openCards(task)[0] as Extract<Card, { kind: 'plan' }>;
const lastPrompt = () => rig.model.requests.findLast(({ kind }) => kind === 'workflow')!.text;
const stepsOf = ({ steps }: LiveTask) =>
  steps.filter(({ by }) => by !== 'finding').map(({ phone, title }) => `${phone}: ${title}`);

async function statuses(): Promise<string[]> {
  const { phones } = await rig.api.get<Overview>('/api/overview');
  return phones.slice(0, 2).map(({ status }) => status);
}

async function planned(steps: Steps, request = {}): Promise<LiveTask> {
  plans.push(steps);
  return asking(await start('Work together', { phones: ['alice', 'bob'], ...request }));
}

/** Keeps the planner thinking until what this returns is called. */
function slowPlan(): (steps: Steps) => void {
  let answer!: (steps: Steps) => void;
  plans.push(new Promise((resolve) => (answer = resolve)));
  return answer;
}

async function refusal(route: string, body: object) {
  const { status, body: reply } = await rig.api.call<{ error?: object }>('POST', route, body);
  return { status, ...reply.error };
}

test('a plan is shown and changed, and once started it passes a value from one phone to the other', async () => {
  const send = step('alice', 'Press One', gives('code'));
  plans.push([send, step('bob', 'Enter {{code}}')]);
  const task = await asking(await start('Press One, and enter the log on Bob', { secrets: { pin: SECRET } }));
  expect(task).toMatchObject({ kind: 'workflow', status: 'waiting', steps: [], usage: { calls: 1 } });
  expect(planOf(task)).toMatchObject({
    text: 'Relay: 2 steps on 2 phones.',
    steps: [
      { phone: 'alice', goal: 'Press One', gives: '{{code}}: the log' },
      { phone: 'bob', goal: 'Enter {{code}}' },
    ],
  });
  expect(await statuses()).toEqual(['off', 'off']);
  const later = await start('Press Three', { chat: task.chat });

  const signIn = step('alice', 'Sign in with {{pin}}', { after: ['bob-enter-code'] });
  plans.push([send, step('bob', 'Enter {{code}}', gives('echo')), signIn]);
  const changed = await asking(await act(task, 'answer', { choice: 'change', text: 'Then sign in with {{pin}}' }));
  expect(lastPrompt()).toMatch(/Your earlier plan: .*Enter \{\{code\}\}.*\n.*Then sign in with \{\{pin\}\}/);
  expect(planOf(changed).yaml).toContain('needs:\n  - pin');
  expect(await now(later)).toMatchObject({ status: 'queued' });

  const judge = model.hold('verdict');
  await begin(task);
  await judge.thinking;
  expect(stepsOf(await now(task))).toEqual(['alice: Tap button "One"']);
  expect(await statuses()).toEqual(['working', 'working']);
  judge.release();

  const done = await ended(task);
  expect(done).toMatchObject({ status: 'passed', answer: 'code (alice): Log: One\necho (bob): Log: Log: One' });
  expect(done.steps.filter(({ by }) => by === 'model').map(({ phone, picture }) => [phone, !!picture])).toEqual(
    ['alice', 'bob', 'bob', 'alice', 'alice'].map((phone) => [phone, true]),
  );
  // The steps on both phones have counted against the one chat.
  expect(await ended(later)).toMatchObject({ status: 'failed', error: { name: 'LimitError' } });

  const files = Object.fromEntries(rig.project.list().map((file) => [file, readFileSync(rig.project.path(file))]));
  const requests = JSON.stringify(rig.model.requests.map(({ text }) => text));
  expect(findLeaks({ ...files, requests, task: JSON.stringify(done) }, [SECRET])).toEqual([]);
});

test('each phone has its own cards, messages and take-over', async () => {
  const both = [step('alice', 'Press my favourite'), step('bob', 'Tap my favourite')];
  const task = await planned([...both, step('alice', 'Press Pay', { after: [both[1].name] })]);
  const asked = await asking(await begin(task), 2);
  expect(
    openCards(asked)
      .map(({ kind, phone }) => `${phone}: ${kind}`)
      .sort(),
  ).toEqual(['alice: question', 'bob: question']);

  await onBob('take-over', { chat: task.chat });
  expect(openCards(await now(task))).toMatchObject([{ phone: 'alice' }]);
  await onBob('gestures', { do: 'tap', at: placeOf('Two') });
  await onBob('hand-back', { note: 'Also Three' });
  await act(task, 'steer', { text: 'On alice it is One' });

  const paying = await rig.api.until(task.id, (it) => openCards(it)[0]?.kind === 'approval');
  expect(openCards(paying)).toMatchObject([{ phone: 'alice' }]);
  // Bob has no step left, so what is done and said there now is for later.
  await onBob('take-over');
  await onBob('gestures', { do: 'tap', at: placeOf('One') });
  await onBob('hand-back', { note: 'Press Two' });
  plans.push([step('bob', 'Press Two')]);
  const done = await ended(await act(task, 'approve', { approved: true }));
  expect(done).toMatchObject({ status: 'passed', answer: 'alice: Log: One Pay' });
  expect(stepsOf(done).filter((line) => line.startsWith('bob'))).toEqual(
    ['Two', 'Three', 'One'].map((name) => `bob: Tap button "${name}"`),
  );

  const [, note] = (await rig.api.chat(task.chat)).tasks;
  expect(await asking(note)).toMatchObject({ kind: 'workflow', goal: 'On bob: Press Two' });
  expect(await act(note, 'answer', { choice: 'decline' })).toMatchObject({
    status: 'cancelled',
    steps: [],
    cards: [{ answer: "Don't start" }],
  });
  expect(await rig.api.post(`/api/chats/${task.chat}/draft`)).toMatchObject({
    rehearsal: expect.stringContaining('a person acted on the phone "bob" after its last step'),
  });
});

test('chats that want the same phones take turns, and a stop or a failure frees all of them', async () => {
  const first = await planned([step('alice', 'Press my favourite'), step('bob', 'Tap my favourite')]);
  const second = await planned([step('bob', 'Press my favourite'), step('alice', 'Press Pay')], { phone: 'bob' });
  const third = await planned([step('alice', 'Press Two', gives('left')), step('bob', 'Press Three', gives('right'))]);
  for (const task of [first, second, third]) await begin(task);
  await asking(first, 2);
  expect([(await now(second)).status, (await now(third)).status]).toEqual(['queued', 'queued']);

  const stopped = await act(first, 'cancel');
  expect([stopped.status, openCards(stopped)]).toEqual(['cancelled', []]);

  const card = openCards(await asking(second, 2)).find(({ kind }) => kind === 'approval')!;
  const failed = await ended(await act(second, 'approve', { card: card.id, approved: false }));
  expect([failed.status, openCards(failed)]).toEqual(['failed', []]);
  expect(failed.error?.message).toMatch(/you declined it[^]*Workflow: Relay › alice, step 2/);

  expect(await ended(third)).toMatchObject({ answer: 'left (alice): Log: Two\nright (bob): Log: Three' });
  expect(await statuses()).toEqual(['ready', 'ready']);
});

test('a plan that cannot run is asked for again, and then the task fails and says why', async () => {
  const stray = [step('kiosk', 'Press One')];
  const answer = slowPlan();
  plans.push(stray, stray);
  const task = await start('Press One on bob');
  await act(task, 'steer', { text: 'No, Three' });
  answer(stray);
  const failed = await ended(task);
  expect(plans).toEqual([]);
  expect(failed).toMatchObject({ status: 'failed', error: { name: 'ModelError' } });
  expect(failed.error?.message).toMatch(/made no plan that can run.*"kiosk" is not among the phones/);
  expect((await rig.api.chat(failed.chat)).tasks).toHaveLength(1);
});

test('a change that gives no plan leaves the earlier one open, with the reason', async () => {
  plans.push([step('bob', 'Enter {{code}}')]);
  const task = await planned([step('bob', 'Press One')]);
  expect(lastPrompt()).toMatch(/refused[^]*\{\{code\}\}/);
  expect(task.usage.calls).toBe(2);

  const stray = [step('kiosk', 'Press One')];
  const answer = slowPlan();
  plans.push(stray, stray, stray, stray, stray);
  await act(task, 'steer', { text: 'Press Two instead' });
  await act(task, 'steer', { text: 'No, Three' });
  answer(stray);
  const kept = await asking(task);
  expect(lastPrompt()).toContain('Press Two instead. No, Three');
  expect(planOf(kept)).toMatchObject({
    text: expect.stringMatching(/this is the earlier plan.*"kiosk" is not among the phones/),
    steps: planOf(task).steps,
  });
  const done = await ended(await begin(task));
  expect([done.status, done.error, ...stepsOf(done)]).toEqual(['passed', undefined, 'bob: Tap button "One"']);
});

test('what is said while the model plans is a change, and may bring in another phone', async () => {
  const answer = slowPlan();
  const task = await start('Press One on bob');
  await act(task, 'steer', { text: 'And on carol' });
  plans.push([step('bob', 'Press One'), step('carol', 'Press One')]);
  answer([step('bob', 'Press One')]);
  expect(await asking(task)).toMatchObject({
    messages: [{ status: 'read' }],
    cards: [{ steps: [{ phone: 'bob' }, { phone: 'carol' }] }],
  });
});

test('a view-only phone is refused in a goal, a list of phones and a change', async () => {
  const task = await planned([step('bob', 'Press One')]);
  const message = expect.stringContaining('The phone "kiosk" is view-only');
  for (const [route, body, field] of [
    ['/api/tasks', { goal: 'Press One on kiosk' }, 'goal'],
    ['/api/tasks', { goal: 'Press One', phones: ['kiosk'] }, 'phones'],
    [`/api/tasks/${task.id}/answer`, { choice: 'change', text: 'Use the kiosk' }, 'text'],
  ] as const)
    expect(await refusal(route, body)).toMatchObject({ status: 400, field, message });
  expect(openCards(await now(task))).toHaveLength(1);
});

test('an open plan can be changed and started after a restart, unless its secret is gone', async () => {
  const task = await planned([step('alice', 'Press {{button}}')], { vars: { button: 'One' } });
  const secret = await planned([step('bob', 'Sign in with {{pin}}')], { secrets: { pin: SECRET } });
  await rig.restart();
  expect(await now(task)).toMatchObject({ status: 'waiting', cards: task.cards });

  expect(await refusal(`/api/tasks/${secret.id}/answer`, { choice: 'start' })).toMatchObject({
    status: 409,
    message: expect.stringContaining('{{pin}}'),
  });
  expect(await act(secret, 'answer', { choice: 'decline' })).toMatchObject({ status: 'cancelled' });

  plans.push([step('alice', 'Press Two', gives('log')), step('bob', 'Enter {{button}}', gives('echo'))]);
  await asking(await act(task, 'answer', { choice: 'change', text: 'Press Two, and enter it on bob' }));
  expect(await ended(await begin(task))).toMatchObject({ answer: 'log (alice): Log: Two\necho (bob): Log: One' });
});
