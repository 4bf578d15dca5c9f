// What has to hold of PINs and codes on every platform, given fixtures like those of harness.ts.
import { secret } from 'playwright-mobile-agent';
import { done, yes } from '../doubles/script.js';
import { boxesPage, keypadPage } from '../apps/codes.js';
import { expect } from './harness.js';
import { coloursOf } from './secret-cases.js';

export const entering = (text, proof = 'text "Unlocked') => ({
  decision: () => done({ do: 'enterCode', text }),
  verdict: (screen) => yes(screen.cite(proof)),
});

export function codeCases(test) {
  test.use({ pictures: 'on', vars: { pin: secret('1122'), code: secret('907153') } });

  test('a PIN is entered on a keypad that shuffles after each key, and no key is seen pressed', async ({
    agent,
    device,
    open,
    server,
  }) => {
    server.scripts['Unlock with {{pin}}'] = entering('{{pin}}');
    await open(keypadPage({ pin: '1122', shuffles: true }));
    await agent.run('Unlock with {{pin}}');

    expect(server.requests.map(({ text }) => text).join()).not.toMatch(/selected|1122/);
    expect(server.requests.at(-1).text.match(/button "\d/g)).toHaveLength(10);
    const reported = test.info().attachments.filter(({ contentType }) => contentType === 'image/jpeg');
    const sent = server.requests.flatMap(({ pictures }) => pictures);
    for (const picture of [
      ...reported.map(({ body }) => body),
      ...sent.map(({ bytes }) => bytes),
      await device.screenshot(),
    ])
      expect(await coloursOf(picture)).toEqual({ green: false, blue: true });
    expect((await coloursOf(Buffer.from(await device.driver.takeScreenshot(), 'base64'))).green).toBe(true);

    const asked = server.requests.length;
    await open(keypadPage({ pin: '1122', shuffles: true }));
    expect(await agent.run('Unlock with {{pin}}')).toBe('Unlocked');
    expect(server.requests).toHaveLength(asked);
  });

  test('boxes that submit themselves get a code once, even if an old one is in them', async ({
    agent,
    open,
    server,
  }) => {
    server.scripts['Confirm with {{code}}'] = entering('{{code}}', 'text "Accepted');
    await open(boxesPage({ code: '907153' }));
    expect(await agent.run('Confirm with {{code}}')).toBe('Accepted at the first try');

    await open(boxesPage({ code: '907153', old: '444444' }));
    expect(await agent.run('Confirm with {{code}}')).toBe('Accepted at the first try');
    expect(server.requests.map(({ kind }) => kind)).toEqual(['decision', 'verdict']);
  });
}
