// On a simulated Android phone, since a browser has no lock screen.
import { randomUUID } from 'node:crypto';
import { startPhones } from '../phone/index.js';
import { addOne, COUNTER, IMPORTS } from '../runner/counter.js';
import { button, expect, test } from './live-page.js';
import { Api, SLOW } from './rig.js';

const APP = 'com.example.counter';
const CONFIG = `export default { reporter: [['list'], ['json']], use: {
  platform: 'android',
  mobileApp: '${APP}',
  appium: process.env.APPIUM_URL,
  devicePool: { pixel: { udid: process.env.UDID } },
} };`;
const SPEC = `${IMPORTS}
test('counts', async ({ agent, device }) => {
  await agent.pause();
  await device.find({ text: 'Count: 1' });
});`;

let rack: Awaited<ReturnType<typeof startPhones>> | undefined;
test.afterAll(() => rack?.stop());

test('a paused test waits for its locked phone, gives lines to paste, and is resumed', async ({
  live,
  page,
  createProject,
}) => {
  const files = { 'playwright.config.ts': CONFIG, 'count.spec.ts': SPEC };
  const project = await createProject({ html: COUNTER, scripts: { 'Add one': addOne }, files });
  const phones = [{ platform: 'android', udid: randomUUID() } as const];
  rack = await startPhones({ apps: [{ id: APP, url: project.site.url }], phones });
  const [phone] = rack.android;
  const running = project.start({ env: { APPIUM_URL: rack.url, UDID: phone.udid } });
  await expect.poll(running.output, SLOW).toContain('Press Resume');
  await page.goto(Api.in(running.output())!.url);
  const notices = page.getByRole('region', { name: 'Notices' });
  await expect(notices).toContainText(/Test paused counts count\.spec\.ts:\d+/);

  await phone.lock();
  await live.send('Add one');
  const locked = live.card('The phone is locked');
  await expect(locked).toBeVisible();
  await live.audit('locked');
  await button(locked, 'Take over').click();
  await expect(live.phone('pixel')).toContainText('In your hands');
  await phone.unlock();
  await button(page, 'Hand back').click();
  await expect(locked).toContainText('Closed');
  await expect(live.card('Passed')).toContainText('Count: 1');
  await expect(page.getByRole('button', { name: /Start over|Release/ })).toHaveCount(0);

  await button(page, 'Save as a test').click();
  await button(live.dialog, 'Save').click();
  await expect(live.dialog).toContainText('Your spec was not changed.');
  await expect(live.dialog.getByRole('group', { name: 'Paste in place' })).toContainText("await agent.run('Add one')");
  await live.audit('paste');
  await button(live.dialog, 'Done').click();

  await test.step("the phone's own keys, and the switch for a secret", async () => {
    await button(page, 'Take over').click();
    await page.getByRole('switch', { name: 'Secret' }).check();
    await expect(page.getByLabel('Text to type')).toHaveAttribute('type', 'password');
    for (const key of ['Home', 'Back', 'Enter', 'App']) await button(live.phone('pixel'), key).click();
    await expect(live.steps).toHaveText([/home/i, /back/i, /enter/i, /open|launch/i]);
    await button(page, 'Hand back').click();
  });

  await button(notices, 'Resume').click();
  await expect(notices).toContainText('The test has resumed');
  const run = await running.finished;
  expect(run.test('counts').status, run.output).toBe('passed');
  await live.audit('resumed');
});
