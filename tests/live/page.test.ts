import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import type { Draft, Overview } from '../../dist/live/shapes.js';
import { blocked, done, next, tap, yes, type Script } from '../doubles/script.js';
import { DESK, DeskModel, placeOf } from './desk.js';
import { startGate, UNPLUGGED, type Gate } from './gate.js';
import { button, expect, NARROW, test } from './live-page.js';
import type { Rig } from './rig.js';

const SECRET = 'Vb4-curlew-Wd58';
const NICKNAME = 'Kq7-dunlin-Zx31';
const PIN = 'Hm2-avocet-Rt96';
const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const HTML = `${DESK}<button>Broken</button><button onclick="log(this.textContent)">${MARKUP.replaceAll('<', '&lt;')}</button>
<div style="height: 1500px"></div><script>
let [lastY, lastWay] = [0, ''];
onscroll = () => {
  const way = scrollY > lastY ? 'Down' : scrollY < lastY ? 'Up' : lastWay;
  if (way !== lastWay) log(way);
  [lastY, lastWay] = [scrollY, way];
};
oncontextmenu = ({ target }) => log('Held-' + target.textContent);
</script>`;
const CONFIG = `export default { use: {
  baseURL: process.env.SITE_URL,
  appium: process.env.APPIUM_URL,
  devicePool: { desk: {}, spare: {}, kiosk: { viewOnly: true, appium: process.env.GATE_URL } },
  model: { name: 'plain', price: { input: 1, output: 1 } },
  dailyBudget: Number(process.env.DAILY_BUDGET ?? 100),
  actionTimeout: 1000,
}, reporter: 'json' };`;

const byTheLog: Script['verdict'] = (screen) => yes(screen.cite('text "Log'));
const planned = (phone: string, goal: string) => ({ name: `on-${phone}`, phone, goal, gives: null, after: [] });

/** By the start of the goal. The desk's own model has all the others. */
const SCRIPTS: Record<string, Script & { workflow?: Script['decision'] }> = {
  'Try the broken button': {
    decision(screen) {
      if (screen.request.text.includes('out of the goal')) return done(tap(screen.ref('button "One"')));
      return next(tap(screen.ref('button "Broken"')));
    },
    verdict: byTheLog,
  },
  'Press <b>it</b>': {
    decision(screen) {
      if (screen.steps.length > 0) return done();
      if (!screen.request.text.includes('The answer')) return { ...blocked(MARKUP), status: 'unclear', signIn: null };
      return { ...next(tap(screen.ref('button "<img'))), thought: MARKUP, plan: [MARKUP] };
    },
    verdict: byTheLog,
  },
  'End with Three': {
    decision: (screen) =>
      screen.has('button "Three"') ? done(tap(screen.ref('button "Three"'))) : blocked('It is gone.'),
    target: () => ({ reason: 'It is gone.', finding: 'broken', ref: null }),
    verdict: byTheLog,
  },
  'Press a button on each': {
    workflow: ({ request }) => ({
      title: 'A button each',
      steps: [
        planned('desk', 'Press One'),
        planned('spare', `Press ${request.text.includes('Three') ? 'Three' : 'Two'}`),
      ],
    }),
  },
};

const model = new DeskModel();
const scripts = new Proxy(SCRIPTS, {
  get: (own, goal: string) => Object.entries(own).find(([start]) => goal.startsWith(start))?.[1] ?? model.scripts[goal],
});

let rig: Rig;
let gate: Gate;

test.beforeAll(async ({ startLive, appium }) => {
  gate = await startGate(appium);
  const blueprint = { html: HTML, scripts, files: { 'playwright.config.ts': CONFIG } };
  rig = await startLive(blueprint, { env: { GATE_URL: gate.url } });
});
test.afterAll(() => rig.stop().finally(() => gate.close()));
test.beforeEach(({ live }) => live.page.goto(rig.url));

/** Keeps the page's requests to an address on their way until they are released. */
async function hold(page: Page, url: string): Promise<() => void> {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(url, (route) => released.then(() => route.continue()));
  return release;
}

const isDrawn = (picture: Locator) =>
  expect.poll(() => picture.evaluate(({ naturalWidth }: HTMLImageElement) => naturalWidth)).toBeGreaterThan(0);
const chatOf = (page: Page) => new URLSearchParams(new URL(page.url()).hash).get('chat')!;
const screenWidth = async () => (await rig.api.get<Overview>('/api/overview')).phones[0].size!.width;

test('a goal with an effort, a file and messages is followed to its answer, replayed and deleted', async ({
  live,
  page,
}) => {
  const { composer, task, steps, dialog } = live;
  await isDrawn(live.phone('desk').getByRole('img'));
  await live.audit('welcome');

  await test.step('compose', async () => {
    await button(page, 'Sign in as {{email}} with {{password}}').click();
    await expect(composer.getByRole('switch', { name: 'Secret : password' })).toBeChecked();
    await composer.getByRole('textbox', { name: 'Goal' }).fill('Press One for {{who}}');
    await composer.getByLabel('{{who}}').fill('Ada');
    await composer.getByLabel('Effort').selectOption('High');
    const picker = page.waitForEvent('filechooser');
    await button(composer, 'Attach files').click();
    const files = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => ({
      name: `${name}.txt`,
      mimeType: '',
      buffer: Buffer.from(name),
    }));
    await (await picker).setFiles(files);
    await expect(composer.getByRole('alert')).toHaveText('A goal may have 5 files. Remove 1.');
    await expect(button(composer, 'Send')).toBeDisabled();
    await live.audit('composer');
    for (const name of 'bcdef') await button(composer, `Remove ${name}.txt`).click();
  });

  await test.step('send, and add messages', async () => {
    const actor = model.hold('decision');
    await button(composer, 'Send').click();
    await actor.thinking;
    const { text, body } = rig.model.requests.at(-1)!;
    expect([body.reasoning_effort, text]).toEqual(['high', expect.stringMatching(/"Ada".*a\.txt/s)]);
    await expect(task).toContainText('a.txtEffort: high');
    for (const message of ['Then Three', 'Then Two']) await live.send(message, 'Message');
    await expect(task.getByRole('status')).toHaveText(['Waiting in line', 'Waiting in line']);
    await expect(button(page, 'Save as a test')).toBeDisabled();
    await live.audit('queued');

    const judge = model.hold('verdict');
    actor.release();
    await expect(task.getByRole('status')).toHaveText(['Read', 'Read']);
    await expect(task.getByRole('list', { name: 'Plan' })).toHaveText('Do it');
    await expect(steps).toHaveText(['Tap button "One"', 'Tap button "Three"', 'Tap button "Two"']);
    judge.release();
  });

  await expect(live.card('Passed')).toHaveText(
    /Worked [\d.]+ m?s · \d+ calls · \$0\.\d+The screen shows “Log: One Three Two”\.$/,
  );
  await expect(task.getByText('This is the next thing to do.')).toHaveCount(1);
  await live.audit('passed');

  await page.getByRole('group', { name: 'Conversation' }).press('Home');
  await button(page, 'Jump to the latest').click();
  await expect(live.card('Passed')).toBeInViewport();
  await button(task, 'Enlarge the picture: Tap button "Three"').click();
  await isDrawn(dialog.getByRole('img', { name: 'The screen at' }));
  await live.audit('picture');
  await button(dialog, 'Close').click();

  await test.step('replay', async () => {
    const opened = page.context().waitForEvent('page');
    await page.getByRole('link', { name: 'Replay this chat' }).click();
    const player = await opened;
    await expect(player.getByRole('navigation')).toContainText('Tap button "Three"');
    await player.close();
  });

  await test.step('reload, and delete', async () => {
    await page.reload();
    await expect(live.card('Passed')).toBeVisible();
    await live.chats.getByRole('link').hover();
    await live.chats.getByRole('button', { name: 'Delete chat' }).click();
    await page.setViewportSize(NARROW);
    await expect(dialog).toBeVisible();
    await live.audit('delete');
    await button(dialog, 'Delete').click();
    await expect(page.getByRole('heading', { name: 'What should the phone do?' })).toBeVisible();
    expect(await rig.api.get('/api/chats')).toEqual({ chats: [] });
  });
});

test('a goal with a value, sent before the last one shows, waits in line and keeps its value', async ({
  live,
  page,
}) => {
  const release = await hold(page, '**/api/tasks');
  for (const goal of ['Press Two', 'Press One for {{who}}']) {
    await live.composer.getByRole('textbox', { name: 'Goal' }).fill(goal);
    if (goal.includes('who')) await live.composer.getByLabel('{{who}}').fill('Ada');
    await button(live.composer, 'Send').click();
  }
  release();
  await expect(page.getByRole('group', { name: 'Passed', exact: true })).toHaveCount(2);
});

test('a dropped file, a pasted picture, a second line and a value made secret go with the goal', async ({
  live,
  page,
}) => {
  const { composer } = live;
  const goal = composer.getByRole('textbox', { name: 'Goal' });
  const attached = composer.getByRole('list', { name: 'Attached files' }).getByRole('listitem');
  await goal.pressSequentially('Enter {{nickname}}');
  await goal.press('Shift+Enter');
  await goal.pressSequentially('as in the notes');
  await expect(goal).toHaveValue('Enter {{nickname}}\nas in the notes');
  await composer.getByRole('textbox', { name: '{{nickname}}' }).fill(NICKNAME);
  await composer.getByRole('switch', { name: 'Secret : nickname' }).check();

  // A drag of the browser's own, on the sidebar: unless the page takes it, the browser leaves for the file.
  rig.project.write({ 'notes.txt': 'The notes say hello.' });
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [rig.project.path('notes.txt')], dragOperationsMask: 1 };
  const drag = (type: 'dragEnter' | 'dragOver' | 'drop') =>
    browser.send('Input.dispatchDragEvent', { type, x: 100, y: 700, data });
  await drag('dragEnter');
  await drag('dragOver');
  await expect(composer).toHaveCSS('border-style', 'dashed');
  await drag('drop');
  await expect(attached).toHaveText(['notes.txt']);
  await expect(composer).toHaveCSS('border-style', 'solid');

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(40, 30);
    canvas.getContext('2d')!.fillRect(0, 0, 20, 30);
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': await canvas.convertToBlob() })]);
  });
  for (const _ of ['once', 'twice']) await goal.press('ControlOrMeta+V');
  await expect(attached).toHaveText(['notes.txt', 'image.png', 'image-2.png']);
  await live.audit('dropped');

  const first = rig.model.requests.length;
  await goal.press('Enter');
  await expect(live.card('Passed')).toContainText('Log: {{nickname}}');
  const asked = JSON.stringify(rig.model.requests.slice(first).map(({ body }) => body));
  for (const part of ['as in the notes', 'The notes say hello.', 'image-2.png', 'data:image/'])
    expect(asked).toContain(part);
  expect(asked).not.toContain(NICKNAME);
});

test('a dialog that is cancelled changes nothing, and a chat is found again in the list', async ({ live, page }) => {
  const { dialog } = live;
  await live.send('Press One, and think again');
  await expect(live.card('Passed')).toBeVisible();
  const chat = chatOf(page);
  const written = () => rig.project.list().filter((file) => /^flows\/|\.spec\.ts$/.test(file));
  const before = written();
  const row = live.chats.getByRole('link', { name: 'think again' });

  await row.hover();
  for (const name of ['Delete chat: Press One, and think again', 'Start over', 'Save as a test']) {
    await button(page, name).click();
    await button(dialog, 'Cancel').click();
    await expect(dialog).toBeHidden();
    await expect(button(page, name)).toBeFocused();
  }
  await test.step('a click beside it closes a question, and not a form', async () => {
    await button(page, 'Start over').click();
    await expect(dialog).toBeVisible();
    await page.mouse.click(5, 5);
    await expect(dialog).toBeHidden();
    await button(page, 'Save as a test').click();
    await dialog.getByLabel('Title').fill('never mind');
    await page.mouse.click(5, 5);
    await expect(dialog.getByRole('group', { name: 'The spec' })).toContainText('never mind');
    await button(dialog, 'Close').click();
  });

  await button(page, 'New chat').click();
  await expect(page.getByRole('article')).toHaveCount(0);
  await row.click();
  await live.send('Press Two');
  await expect(live.card('Passed')).toContainText('Log: One Two');
  expect(rig.project.list('.agent-chats')).toContain(`.agent-chats/${chat}/chat.json`);
  expect(written()).toEqual(before);
});

test('a person takes over to tap, type and swipe, and hands back with a note', async ({ live, page }) => {
  const phone = live.phone('desk');
  const actor = model.hold('decision');
  await live.send('Press One');
  await actor.thinking;
  await button(phone, 'Take over').click();
  await expect(phone).toContainText('In your hands');
  actor.release();

  const width = await screenWidth();
  await page.mouse.click(...(await live.onScreen(placeOf('Account'), width)));
  await phone.getByLabel('Text to type').fill('Ada');
  await button(phone, 'Type').click();
  await page.mouse.click(...(await live.onScreen(placeOf('Enter'), width)));
  await expect(live.steps.last()).toHaveText('Tap button "Enter"By you');
  await page.mouse.move(...(await live.onScreen({ x: 300, y: 500 }, width)));
  await page.mouse.down();
  await page.mouse.move(...(await live.onScreen({ x: 300, y: 300 }, width)), { steps: 3 });
  await page.mouse.up();
  await expect(live.steps.last()).toContainText('down');
  await page.mouse.wheel(0, -600);
  await expect(live.steps.last()).toContainText('up');
  await live.audit('take-over');

  await phone.getByLabel('Note for the agent').fill('Then Three');
  await button(phone, 'Hand back').click();
  await expect(live.card('Passed')).toContainText('Log: Ada Down Up One Three');
  await expect(live.touchScreen).toBeHidden();
});

test('a held button or Shift+Enter is a long press, and Shift+arrow or a page key is a swipe', async ({
  live,
  page,
}) => {
  const { keyboard, mouse } = page;
  await button(live.phone('desk'), 'Take over').click();
  await expect(live.touchScreen).toBeFocused();
  await mouse.move(...(await live.onScreen(placeOf('One'), await screenWidth())));
  await mouse.down();
  // At least the 500 ms of a long press. More does no harm.
  await sleep(600);
  await mouse.up();
  // The pointer is where the mouse left it, and four steps down is the next button.
  for (let step = 0; step < 4; step++) await keyboard.press('ArrowDown');
  for (const key of ['Shift+Enter', 'Space', 'Shift+ArrowUp', 'PageUp']) await keyboard.press(key);
  await expect(live.steps).toHaveText([
    /^Long.press button "One"/,
    /^Long.press button "Two"/,
    /^Tap button "Two"/,
    /down/,
    /up/,
  ]);
  await live.audit('long-press');

  await page.getByLabel('Note for the agent').fill('Press Three');
  await button(page, 'Hand back').click();
  await expect(live.card('Passed')).toContainText('Log: Held-One Held-Two Two Down Up Three');
});

test('a person takes over from a card, to help a stuck agent or to type a secret', async ({ live, page }) => {
  const tapOn = async (name: string) => page.mouse.click(...(await live.onScreen(placeOf(name), await screenWidth())));
  await live.send('Fly');
  await button(live.card('The agent is stuck'), 'Take over').click();
  await expect(live.card('The agent is stuck')).toContainText('Closed');
  await tapOn('One');
  await button(page, 'Hand back').click();
  await expect(live.card('Passed')).toContainText('Log: One');

  await live.send('Sign in by hand');
  await button(live.card('The app asks for a sign-in'), 'Take over').click();
  await tapOn('Account');
  await page.getByRole('switch', { name: 'Secret' }).check();
  await page.getByLabel('Text to type').fill(PIN);
  await button(page, 'Type').click();
  await tapOn('Enter');
  await button(page, 'Hand back').click();
  await expect(live.card('Passed')).toContainText(/Log: One \{\{account\w*\}\}/);
  expect(await page.content()).not.toContain(PIN);
});

test('cards ask a question, for a sign-in and for approval, and the chat is saved as a test that passes', async ({
  live,
  page,
  appium,
}) => {
  const { dialog } = live;
  await live.send('Press Delete');
  const approval = live.card('This needs your approval');
  await expect(approval.getByRole('timer')).toHaveText(/^[45]:\d\d left$/);
  await expect(page).toHaveTitle(/^Needs you/);
  await button(page, 'Take over').click();
  await live.audit('approval');
  await button(page.getByRole('alert'), 'Dismiss').click();
  await button(approval, 'Decline').click();
  await expect(live.card('Failed').getByRole('paragraph')).toHaveText(
    /^Tap button "Delete" .*you declined it\.\nLikely cause: .*$/,
  );
  await live.audit('failed');

  await button(page, 'Start over').click();
  await button(dialog, 'Reset the app').click();
  await expect(live.task).toHaveText('The app was reset');

  await live.send('Press my favourite');
  const question = live.card('The agent has a question');
  await expect(question).toContainText('Which is your favourite?');
  await live.audit('question');
  await question.getByLabel('Your answer').fill('Pay');
  await button(question, 'Answer').click();
  await button(approval, 'Approve').click();
  await expect(live.card('Passed')).toContainText('Log: Pay');

  await live.send('Sign in');
  const signIn = live.card('The app asks for a sign-in');
  await signIn.getByLabel('Account').fill(SECRET);
  await expect(signIn.getByLabel('Account')).toHaveAttribute('type', 'password');
  await live.audit('sign-in');
  await button(signIn, 'Sign in').click();
  await expect(live.card('Passed')).toContainText('Log: Pay {{account}}');

  await test.step('save', async () => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await button(page, 'Save as a test').click();
    await dialog.getByLabel('Title').fill('pays and signs in');
    await expect(dialog.getByRole('group', { name: 'The spec' })).toContainText('pays and signs in');
    await live.audit('save');
    await dialog.getByRole('checkbox', { name: 'Press my favourite' }).uncheck();
    await expect(button(dialog, 'Rehearse and save')).toBeVisible();
    await dialog.getByLabel('File').fill('../outside.spec.ts');
    await expect(dialog.getByRole('alert')).toContainText('inside the test folder');
    await live.audit('save-refused');
    await dialog.getByRole('checkbox', { name: 'Press my favourite' }).check();
    await dialog.getByLabel('File').fill('pay.spec.ts');
    const release = await hold(page, '**/save');
    await button(dialog, 'Save').click();
    await button(dialog, 'Hide').click();
    await expect(dialog).toBeHidden();
    release();
    await expect(dialog.getByRole('status').first()).toHaveText('Saved pay.spec.ts');
    await button(dialog, 'Copy').click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('test pay.spec.ts');
    await live.audit('saved');
  });
  const variable = await dialog.getByRole('status').last().getByRole('code').innerText();
  await button(dialog, 'Done').click();
  expect(await page.content()).not.toContain(SECRET);

  await button(live.phone('desk'), 'Release').click();
  await expect(button(live.phone('desk'), 'Connect')).toBeVisible();
  await live.audit('released');
  const run = await rig.project.run({ key: false, env: { APPIUM_URL: appium, [variable]: SECRET } });
  expect(run.test('pays and signs in').status, run.output).toBe('passed');
  await button(live.phone('desk'), 'Connect').click();
  await expect(live.phone('desk')).toContainText('Ready');
});

test('goals with a failed one between them are rehearsed, and saved only once all of them pass', async ({
  live,
  page,
}) => {
  const { dialog } = live;
  await live.send('Begin with One');
  await expect(live.card('Passed')).toBeVisible();
  await live.send('Press Two and Delete');
  await button(live.card('This needs your approval'), 'Decline').click();
  await expect(live.card('Failed')).toBeVisible();
  await live.send('End with Three');
  await expect(live.card('Passed')).toContainText('Log: One Two Three');
  const written = () => rig.project.list().filter((file) => /^flows\/.*(begin|end)-with|^rehearsed/.test(file));

  await button(page, 'Save as a test').click();
  await dialog.getByLabel('File').fill('rehearsed.spec.ts');
  await expect(dialog).toContainText('"Press Two and Delete" acted on the app and failed');
  const shown = await dialog.getByRole('group', { name: 'The spec' }).locator('pre').innerText();
  await live.audit('rehearse');

  await test
    .step('on an app that is broken', async () => {
      rig.site.html = HTML.replace(/<button[^>]*>Three<\/button>/, '');
      await button(dialog, 'Rehearse and save').click();
      await expect(dialog.getByRole('alert')).toContainText(
        'Nothing was saved. From a fresh app, this failed: End with Three',
      );
      expect(written()).toEqual([]);
      await live.audit('rehearsal-failed');
    })
    .finally(() => (rig.site.html = HTML));

  // Only the first goal has passed since the rehearsal's reset, and it alone must not become the test.
  const chat = chatOf(page);
  expect((await rig.api.post<Draft>(`/api/chats/${chat}/draft`)).code.trim()).toBe(shown.trim());
  // Nor does the dialog save a goal that it has not shown.
  await rig.api.run('Press Two', { chat });
  await button(dialog, 'Rehearse and save').click();
  await expect(dialog.getByRole('status').first()).toHaveText('Saved rehearsed.spec.ts');
  expect(rig.project.read('rehearsed.spec.ts').trim()).toBe(shown.trim());
  expect(written()).toEqual([
    expect.stringContaining('begin-with-one'),
    expect.stringContaining('end-with-three'),
    'rehearsed.spec.ts',
  ]);
  await live.audit('rehearsed');
  await button(dialog, 'Done').click();
  await expect(live.card('Passed')).toContainText('Log: One Three');
});

test('an agent in trouble is asked again, stopped, or told to skip the step', async ({ live, page }) => {
  await live.send('Fly');
  const stuck = live.card('The agent is stuck');
  await expect(stuck).toContainText('Nothing here flies.');
  await button(stuck, 'Ask again').click();
  await expect(live.task.getByRole('group')).toHaveText([/Answered.*Ask again$/, /Skip this step/]);
  await live.audit('stuck');
  await button(stuck, 'Stop').click();
  await expect(live.card('Stopped')).toBeVisible();

  const actor = model.hold('decision');
  await live.send('Press Two');
  await actor.thinking;
  await rig.api.post('/api/tasks', { goal: 'Press Three', chat: chatOf(page) });
  await button(live.task, 'Take out of line').click();
  await expect(live.card('Stopped')).toBeVisible();
  await button(page.getByRole('group', { name: 'Current goal' }), 'Stop').click();
  await expect(page.getByRole('group', { name: 'Stopped' })).toHaveCount(3);
  actor.release();

  await live.send('Try the broken button');
  await button(live.card('The screen is frozen'), 'Skip this step').click();
  await expect(live.card('Done, with a step skipped')).toContainText('A step was skipped. Tap button "Broken"');
  await live.audit('skipped');
  await expect(button(page, 'Save as a test')).toBeDisabled();
});

test('the keyboard alone gives a goal, answers and drives the phone, and markup stays text', async ({ live, page }) => {
  const { keyboard } = page;
  const goal = live.composer.getByRole('textbox', { name: 'Goal' });
  const enter = (text: string) => keyboard.type(`${text}\n`);
  await expect(goal).toBeFocused();
  await enter('Press <b>it</b>');
  await expect(live.task.getByLabel('Your answer')).toBeFocused();
  await enter('<i>that</i>');
  await expect(live.card('Passed')).toContainText(`Log: ${MARKUP}`);
  for (const part of [live.card('The agent has a question'), live.task.getByRole('list', { name: 'Plan' })])
    await expect(part).toContainText(MARKUP);
  await expect(live.steps.first()).toHaveText(`Tap button "${MARKUP}"`);
  await expect(page.locator('img[src=x], b:text-is("bold"), b:text-is("it"), i:text-is("that")')).toHaveCount(0);
  await expect(goal).toBeFocused();

  const thumbnail = live.task.getByRole('button', { name: 'Enlarge' }).last();
  await live.tabTo(thumbnail, 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(live.dialog).toBeVisible();
  await keyboard.press('Escape');
  await expect(thumbnail).toBeFocused();

  await live.tabTo(button(page, 'Take over'), 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(live.touchScreen).toBeFocused();
  // From the middle of the screen, which is beside the buttons and level with the last of the five.
  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter'])
    await keyboard.press(key);
  await expect(live.steps).toHaveText(['Tap button "Delete"By you']);
  await live.tabTo(page.getByLabel('Note for the agent'));
  await enter('Press Two');
  await expect(live.card('Passed')).toContainText('Delete Two');
  await expect(goal).toBeFocused();

  await live.tabTo(button(page, 'New chat'), 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(page.getByRole('article')).toHaveCount(0);
  await expect(goal).toBeFocused();
});

test('a plan for several phones is declined, changed and started', async ({ live }) => {
  const plan = live.card('A plan for several phones');
  const propose = async () => {
    await live.composer.getByRole('checkbox', { name: 'spare' }).check();
    await live.send('Press a button on each');
  };
  await propose();
  await expect(plan.getByRole('listitem')).toHaveText(['desk Press One', 'spare Press Two']);
  await button(plan, "Don't start").click();
  await expect(live.card('Stopped')).toBeVisible();

  await propose();
  await button(plan, 'Change').click();
  await plan.getByLabel('What should change?').fill('Nothing, after all');
  await button(plan, 'Cancel').click();
  await expect(button(plan, 'Start')).toBeVisible();
  await button(plan, 'Change').click();
  await plan.getByLabel('What should change?').fill('Three on the spare');
  await button(plan, 'Plan again').click();
  await expect(plan.getByRole('listitem')).toHaveText(['desk Press One', 'spare Press Three']);
  await plan.getByText('As a workflow file').click();
  await expect(plan).toContainText('agent: spare');
  expect(JSON.stringify(await rig.api.chat(chatOf(live.page)))).not.toContain('after all');
  await live.audit('plan');

  const judge = model.hold('verdict');
  await button(plan, 'Start').click();
  await judge.thinking;
  for (const name of ['desk', 'spare']) await isDrawn(live.phone(name).getByRole('img'));
  await live.audit('several');
  judge.release();
  await expect(live.card('Passed')).toBeVisible();
  for (const step of ['Tap button "One"desk', 'Tap button "Three"spare'])
    await expect(live.steps.filter({ hasText: step })).toBeVisible();
});

test('a view-only phone, chosen from the menu of a narrow page, is tried again, and offers only to launch an app', async ({
  live,
  page,
}) => {
  await page.setViewportSize(NARROW);
  const [menu, kiosk] = [page.getByRole('button', { name: 'Phones and chats' }), live.phone('kiosk')];
  await menu.click();
  await live.auditNarrow('menu');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: 'kiosk' })).toBeHidden();
  await menu.click();
  await page.getByRole('link', { name: 'kiosk' }).click();

  await expect(kiosk.getByRole('status')).toHaveText(['Failed', new RegExp(UNPLUGGED)]);
  await live.audit('not-connected');
  await button(kiosk, 'Try again').click();
  await expect(page.getByRole('alert')).toContainText(UNPLUGGED);
  await live.audit('tried-again');
  gate.isOpen = true;
  await button(kiosk, 'Try again').click();
  await isDrawn(kiosk.getByRole('img'));
  await expect(page.getByRole('alert')).toBeHidden();
  expect(await gate.address()).toBe(rig.site.url);
  await expect(page.getByRole('main').getByRole('button')).toHaveText(['Release', 'Launch app']);
  await live.audit('view-only');

  const launched = page.waitForResponse(/\/phones\/kiosk\/gestures$/);
  await button(page, 'Launch app').click();
  expect((await launched).status()).toBe(204);
  // A browser takes an id for a path in the app.
  await page.getByLabel('App id').fill('com.example.notes');
  await button(page, 'Launch app').click();
  await expect.poll(gate.address).toBe(`${rig.site.url}com.example.notes`);
});

test('the page tells of a refused goal, a server that has gone, and a day whose budget is spent', async ({
  live,
  page,
}) => {
  await live.composer.getByRole('textbox', { name: 'Goal' }).fill('Press {{nothing}}');
  await button(live.composer, 'Send').click();
  await expect(live.composer.getByRole('alert')).toContainText('{{nothing}} has no value');
  await expect(live.composer.getByRole('textbox', { name: 'Goal' })).toHaveValue('Press {{nothing}}');
  await live.send('Press my favourite');
  await expect(live.card('The agent has a question')).toBeVisible();

  const { port, hash } = new URL(page.url());
  await rig.stop();
  await expect(page.getByRole('alert')).toContainText('The server is not answering');
  await live.audit('gone');
  await rig.start({ args: ['--port', port], env: { DAILY_BUDGET: '0.001' } });
  await expect(page.getByRole('alert')).toContainText('It has a new token');

  await page.goto(rig.url + hash);
  await expect(live.task.getByLabel('Your answer')).toBeVisible();
  await expect(page.getByRole('status').filter({ hasText: 'Paused for today' })).toHaveText(
    /^Paused for today \$[\d.]+ of the dailyBudget/,
  );
  await live.audit('capped');
});
