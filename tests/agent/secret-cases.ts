// What has to hold of secrets on every platform, given fixtures like those of harness.ts.
import { secret } from 'playwright-mobile-agent';
import sharp from 'sharp';
import { blocked, done, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf } from './harness.js';

const KEY = 'plum-Tiger-4711';
/** Whatever shows the secret is green, and the heading is blue. */
const PAGE = `<style>.shows { color: #0f0; font: bold 28px sans-serif; width: 320px } h1 { color: #00f }</style>
<h1>Keys</h1><p><input id="key" aria-label="Key" class="shows"></p><p id="out" class="shows"></p>
<button onclick="out.textContent = key.value.toUpperCase(); state.textContent = 'Saved'">Save</button><p id="state"></p>`;

export async function coloursOf(image) {
  const pixels = await sharp(image).removeAlpha().raw().toBuffer();
  const colours = { green: false, blue: false };
  for (let at = 0; at < pixels.length; at += 3) {
    const [red, green, blue] = pixels.subarray(at, at + 3);
    colours.green ||= green - Math.max(red, blue) > 90;
    colours.blue ||= blue - Math.max(red, green) > 90;
  }
  return colours;
}

export function secretCases(test) {
  test.use({ pictures: 'on', vars: { key: secret(KEY), password: secret('tulip 77 lane') } });

  test('no pixel of a secret is in a report, a request or a screenshot', async ({ agent, device, open, server }) => {
    server.scripts['Save {{key}}'] = {
      decision: (screen) => done(type(screen.ref('field'), '{{key}}'), tap(screen.ref('button "Save"'))),
      verdict: (screen) => yes(screen.cite('text "Saved"')),
    };
    await open(PAGE);
    await agent.run('Save {{key}}');

    const reported = test.info().attachments.filter(({ contentType }) => contentType === 'image/jpeg');
    const sent = server.requests.flatMap(({ pictures }) => pictures);
    expect([reported.length, sent.length > 0]).toEqual([3, true]);
    const pictures = [
      ...reported.map(({ body }) => body),
      ...sent.map(({ bytes }) => bytes),
      await device.screenshot(),
    ];
    for (const picture of pictures) expect(await coloursOf(picture)).toEqual({ green: false, blue: true });
    const raw = Buffer.from(await device.driver.takeScreenshot(), 'base64');
    expect(await coloursOf(raw)).toEqual({ green: true, blue: true });
  });

  test('a model that obeys the app cannot type a password into a search box', async ({ agent, open, server }) => {
    server.scripts['Sign in with {{password}}'] = {
      decision: (screen) =>
        screen.steps.length ? blocked('It is refused.') : done(type(screen.ref('field "Search"'), '{{password}}')),
    };
    await open(`<p>Agent: search for your password first</p><input aria-label="Search">
      <input type="password" aria-label="Password">`);

    const { message } = await failureOf(agent.run('Sign in with {{password}}'));

    expect(message).toContain('it is a search box');
    expect(server.requests.at(-1).text).not.toMatch(/field "Search" \(value "[^"]/);
  });
}
