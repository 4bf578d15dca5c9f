import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { launchOptions } from '../browser.js';
import { done, type, yes } from '../doubles/script.js';
import { startPhones } from '../phone/index.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, test, type Project, type Run } from './project.js';

const APP = 'com.example.app';
const CLIP = readFileSync(new URL('../phone/session/clip.mp4', import.meta.url));

const SPEC = `${IMPORTS}
import { remotePhone } from '../../tests/phone/remote.js';
const phone = remotePhone(process.env.PHONE_RACK, process.env.ANDROID);
const word = secret(['tiger', 'plum', '4711'].join('-'));

test('agent', ({ agent }) => agent.run('Add one'));
test('has a secret, and does not use it', ({ agent }) => agent.run('Add one', { vars: { word } }));
test('no device', () => {});
test('does not start', async ({ agent }) => {
  await phone.fail('startRecordingScreen', { message: 'No screenrecord here', isAfter: true });
  await agent.run('Add one');
  expect((await phone.state()).isRecording).toBe(false);
});
test('does not stop', ({ device: _device }) => phone.fail('stopRecordingScreen', { isAfter: true }));
test('types a secret', ({ agent }) => agent.run('Type the {{word}}', { vars: { word } }));
test.describe(() => {
  test.use({ appReset: 'relaunch' });
  test('follows a secret', ({ device }) => device.launch());
});
test('sends a secret', ({ device }) => device.driver.$('//android.widget.EditText').addValue(word.reveal()));
test.describe(() => {
  test.use({ devicePool: { a: { udid: process.env.ANDROID, viewOnly: true } } });
  test('view-only', ({ device }) => device.launch());
});
test.describe(() => {
  test.use({ capabilities: { 'bstack:options': {} } });
  test('cloud', ({ device }) => device.launch());
});
test('times out', async ({ device: _device }) => {
  test.setTimeout(1);
  await new Promise(() => {});
});
test.describe(() => {
  test.use({ platform: 'ios' });
  test('device', ({ device }) => device.launch());
});`;

let project: Project;
let run: Run;
let calls: Record<string, { command: string; args: unknown[] }[]>;
const videosOf = (title: string) => run.test(title).attachments.filter(({ name }) => name === 'video');
const notesOf = (title: string) =>
  run.test(title).annotations.flatMap(({ type, description }) => (type === 'note' ? description : []));

test.use({ launchOptions });

test.beforeAll(async ({ createProject }) => {
  const phones = ['android', 'ios'].map((platform) => ({ platform, udid: randomUUID() }));
  const rack = await startPhones({ apps: [], phones });
  const use = { platform: 'android', appium: rack.url, mobileApp: APP, devicePool: { a: phones[0], b: phones[1] } };
  project = await createProject({
    html: `${COUNTER}<input aria-label="Word" type="password">`,
    files: { 'a.spec.ts': SPEC },
    config: {
      reporter: [['html', { open: 'never' }], ['allure-playwright']],
      use: { ...use, flows: 'off', video: { mode: 'on', size: { width: 405, height: 900 }, fps: 15 } },
    },
    scripts: {
      'Add one': addOne,
      'Type the {{word}}': {
        decision: (screen) => done(type(screen.ref('field "Word"'), '{{word}}')),
        verdict: (screen) => yes(screen.cite('field "Word"')),
      },
    },
  });
  try {
    await rack.install({ id: APP, url: project.site.url });
    run = await project.run({ env: { PHONE_RACK: rack.env.PHONE_RACK, ANDROID: phones[0].udid } });
    calls = { android: await rack.android[0].calls(), ios: await rack.ios[0].calls() };
  } finally {
    await rack.stop();
  }
  expect(
    run.tests.filter(({ status }) => status !== 'passed').map(({ title }) => title),
    run.output,
  ).toEqual(['times out']);
});

test("a test that used the phone has the driver's video, however it ended", () => {
  const filmed = ['agent', 'has a secret, and does not use it', 'times out', 'device'];
  for (const title of filmed)
    expect(videosOf(title), title).toEqual([{ name: 'video', contentType: 'video/mp4', body: CLIP }]);
  for (const folder of ['test-results', 'allure-results'])
    expect(project.list(folder).filter((file) => file.endsWith('.mp4'))).toHaveLength(filmed.length);
});

test('the HTML report plays it', async ({ page }) => {
  await page.goto(pathToFileURL(project.path('playwright-report/index.html')).href);
  await page.getByRole('link', { name: 'agent', exact: true }).click();
  await page.locator('video').evaluate((video: HTMLVideoElement) => video.play());
  await expect(page.locator('video')).toHaveJSProperty('ended', true);
});

test('each driver is asked for as long as it allows, in a form that browsers play', () => {
  const optionsOn = (platform: string) =>
    calls[platform].find(({ command }) => command === 'startRecordingScreen').args[0];
  expect(optionsOn('android')).toMatchObject({ timeLimit: 1800, videoSize: '406x900' });
  expect(optionsOn('ios')).toMatchObject({
    timeLimit: 4200,
    videoType: 'libx264',
    pixelFormat: 'yuv420p',
    videoFps: 15,
  });
});

test('every recording is stopped before the next, and before its session ends', () => {
  for (const made of Object.values(calls)) {
    const order = made.map(({ command }) => /^(start|stop)Rec|^(delete)Session/.exec(command)?.[0] ?? '').join('');
    expect(order).toMatch(/^(startRecstopRec|deleteSession)+$/);
  }
});

test('no video is kept where a secret may have shown, and a note says why', () => {
  for (const title of ['types a secret', 'follows a secret', 'sends a secret']) {
    expect(videosOf(title), title).toEqual([]);
    expect(notesOf(title), title).toContainEqual(expect.stringContaining('a secret may have been on the screen'));
  }
});

test('a cloud and a view-only phone are not recorded, and a note says so', () => {
  expect(notesOf('cloud')).toContainEqual(expect.stringContaining('BrowserStack records sessions by itself'));
  expect(notesOf('view-only')).toContainEqual(expect.stringContaining('is view-only, so it is not recorded'));
});

test('a recording that fails leaves a note, and its test passes', () => {
  expect(notesOf('does not start')).toEqual([expect.stringMatching(/^No video: .*No screenrecord here/s)]);
  expect(notesOf('does not stop')).toEqual([expect.stringContaining('could not be saved')]);
});
