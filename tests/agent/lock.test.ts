import { done, next, tap, yes } from '../doubles/script.js';
import { startSite } from '../doubles/site.js';
import { expect, failureOf, test as base } from './harness.js';

const test = base.extend({
  /** Another origin, which has the very words that the goals look for. */
  abroad: async ({}, use) => {
    const site = await startSite('<h1>Partner</h1><p role="alert">Payment failed</p><p>Saved</p>');
    await use({ url: site.url, origin: new URL(site.url).origin });
    site.close();
  },
});

const saving = {
  decision: (screen) => done(tap(screen.ref('button "Save"'))),
  verdict: (screen) => yes(screen.cite('text "Saved"')),
};
const editor = (onSave) => `<h1>Editor</h1><button onclick="${onSave}">Save</button><p id="out"></p>`;
const SAVE = `out.textContent = 'Saved'`;

test('a locked goal starts by bringing the app back, in a step that no flow keeps', async ({
  agent,
  device,
  open,
  server,
  abroad,
}) => {
  server.scripts['Save the note'] = saving;
  await open(editor(SAVE));
  await device.openLink(abroad.url);

  await agent.run('Save the note', { lockApp: true });
  expect(agent.usage).toMatchObject({ steps: 2, calls: 2 });
  expect(server.requests[0].text).toMatch(/1\. Bring http:\/\/127\.0\.0\.1:\d+ to the front/);

  await open(editor(SAVE));
  await agent.run('Save the note', { lockApp: true });
  expect(agent.usage).toMatchObject({ steps: 3, calls: 2 });
});

test.describe(() => {
  test.use({ lockApp: true });

  test('a replay that is led away comes back, and what the other app says counts for nothing', async ({
    agent,
    open,
    server,
    abroad,
  }) => {
    server.scripts['Save the note'] = saving;
    await open(editor(SAVE));
    await agent.run('Save the note');

    await open(editor(`${SAVE}; window.open('${abroad.url}')`));
    expect(await agent.run('Save the note', { flows: 'replay' })).toBe('Saved');

    await open(editor(`window.open('${abroad.url}')`));
    const error = await failureOf(agent.run('Save the note', { flows: 'replay' }));
    expect(error.message).toContain('Expected: text "Saved"');
    expect(error.message).toMatch(/2\. Bring http:.* to the front/);
  });

  test('the model hears that its step left the app, and never sees the other one', async ({
    agent,
    open,
    server,
    abroad,
  }) => {
    server.scripts['Save the note'] = {
      ...saving,
      decision: (screen) => (screen.steps.length ? saving.decision(screen) : next(tap(screen.ref('link')))),
    };
    await open(`${editor(SAVE)}<a href="${abroad.url}">Help</a>`);

    await agent.run('Save the note');

    expect(server.requests[1].text).toContain(`it led to ${abroad.origin}, and the locked app was brought back`);
    expect(server.requests.map(({ text }) => text).join()).not.toMatch(/Partner|Payment/);
  });

  test('a goal can lift the lock, or lock another app', async ({ agent, device, open, server, abroad }) => {
    server.scripts['the partner'] = { verdict: (screen) => yes(screen.cite('heading "Partner"')) };
    await open(editor(SAVE));

    await expect(agent).toSee('the partner', { lockApp: `${abroad.url}some/page` });
    await expect(agent).toSee('the partner', { lockApp: false });

    expect(await device.driver.getUrl()).toBe(abroad.url);
  });

  test('<locked-app-package> stands for the id', async ({ agent, open, server, site }) => {
    server.scripts['the address {{locked-app-package}}'] = {
      verdict: (screen) => yes(screen.cite('text', { text: 'Served by {{locked-app-package}}' })),
    };
    await open(`<h1>About</h1><p id="out"></p><script>out.textContent = 'Served by ' + location.origin</script>`);

    await expect(agent).toSee('the address <locked-app-package>');

    expect(server.requests[0].text).toContain(`{{locked-app-package}} = "${new URL(site.url).origin}"`);
  });
});

test('an app that will not come to the front fails the goal', async ({ agent, open, site, abroad }) => {
  await open(`<script>location.replace('${abroad.url}')</script>`);

  const error = await failureOf(agent.run('Save the note', { lockApp: site.url.replace('127.0.0.1', 'localhost') }));

  expect(error.name).toBe('GoalFailedError');
  expect(error.message).toContain(`Received: ${abroad.origin} after 10 s`);
});

test('<locked-app-package> without a lock is refused', async ({ agent }) => {
  const error = await failureOf(agent.run('Open <locked-app-package>'));

  expect(error.name).toBe('ConfigError');
  expect(error.message).toContain('no app is locked');
});

test('a tab that dies fails the goal as a crash', async ({ agent, device, open }) => {
  await open(editor(SAVE));
  await device.driver.navigateTo('chrome://crash').catch(() => {});

  const error = await failureOf(agent.run('Save the note'));

  expect(error.name).toBe('GoalFailedError');
  expect(error.message).toContain('The app crashed');
});
