// A browser cannot be locked, so this runs on a simulated phone.
import { randomUUID } from 'node:crypto';
import type { LiveTask } from '../../dist/live/shapes.js';
import { startPhones } from '../phone/index.js';
import { expect, test } from '../runner/project.js';
import { DESK, DeskModel } from './desk.js';
import { Rig } from './rig.js';

const APP = 'com.example.desk';

test('a locked phone gets a card, which closes when it is unlocked, and the goal goes on', async ({
  createProject,
}) => {
  const [model, udid] = [new DeskModel(), randomUUID()];
  const config = `export default { use: {
    platform: 'android', mobileApp: '${APP}', appium: process.env.APPIUM_URL, devicePool: { pixel: { udid: '${udid}' } },
  } };`;
  const files = { 'playwright.config.ts': config };
  const project = await createProject({ html: DESK, scripts: model.scripts, files });
  const rack = await startPhones({
    apps: [{ id: APP, url: project.site.url }],
    phones: [{ platform: 'android', udid }],
  });
  const [phone] = rack.android;
  const rig = new Rig(project, { env: { APPIUM_URL: rack.url } });
  try {
    await rig.start();
    const actor = model.hold('decision');
    const { id } = await rig.api.post<LiveTask>('/api/tasks', { goal: 'Press One' });
    await actor.thinking;
    await phone.lock();
    actor.release();

    const locked = await rig.api.until(id, ({ cards }) => cards.length > 0);
    expect(locked).toMatchObject({ status: 'waiting', cards: [{ kind: 'locked', status: 'open' }] });
    expect((await rig.api.call('POST', `/api/tasks/${id}/answer`, { text: '1234' })).status).toBe(409);

    await phone.unlock();
    expect(await rig.api.until(id)).toMatchObject({ answer: 'Log: One', cards: [{ status: 'closed' }] });
  } finally {
    await rig.stop();
    await rack.stop();
  }
});
