import { secret } from 'playwright-mobile-agent';
import { blocked, done, tap, type, yes } from '../doubles/script.js';
import { startSite } from '../doubles/site.js';
import { expect, failureOf, test } from './harness.js';
import { secretCases } from './secret-cases.js';

const FORM = `<h1>Sign in</h1><input type="password" aria-label="Password" oninput="out.textContent = 'Got it'"><p id="out"></p>`;

secretCases(test);

test('another origin gets a secret only from a goal that begins there', async ({ agent, open, server }) => {
  const other = await startSite(FORM);
  const signIn = (screen) => done(type(screen.ref('field'), '{{password}}'));
  server.scripts['Sign in with {{password}}'] = {
    decision: (screen) =>
      screen.has('link')
        ? { ...done(tap(screen.ref('link'))), status: 'continue' }
        : screen.steps.length > 1
          ? blocked('No.')
          : signIn(screen),
    verdict: (screen) => yes(screen.cite('text "Got it"')),
  };
  await open(`<h1>Shop</h1><a href="${other.url}">Sign in here</a>`);

  const { message } = await failureOf(agent.run('Sign in with {{password}}'));

  expect(message).toContain('is not typed into http://127.0.0.1');
  expect(message).not.toContain('Got it');
  expect(await agent.run('Sign in with {{password}}')).toBe('Got it');
  other.close();
});

test('a link that is a secret opens, and is masked where the app shows it', async ({ agent, device, site, server }) => {
  server.scripts['a heading'] = { verdict: (screen) => yes(screen.cite('heading')) };
  site.html = `<h1 id="out"></h1><script>out.textContent = 'At ' + location.pathname</script>`;
  await device.openLink(secret('/magic/8f3a91c2'));
  await expect(agent).toSee('a heading');
  expect(server.requests[0].text).toContain('heading "At [secret]"');
  expect((await failureOf(device.openLink(secret('ftp://x/77aa31')))).message).not.toContain('77aa31');
});
