import { done, next, on, tap, yes } from '../doubles/script.js';
import { APP, expect, PLATFORMS, test } from './goals.js';

const PAGE = `<header><h1>Support</h1></header><p id="out">Nothing yet</p><button onclick="f.click()">Add</button>
  <input id="f" type="file" hidden onchange="files[0].text().then((text) => { window.got = text; out.textContent = 'Received' })">`;
const PHOTO = { name: 'me.png', buffer: Buffer.from('89504e470d0a1a0a', 'hex') };
const PLACES = {
  android: ['/sdcard/Download/mobile-agent/my_receipt.txt', '/sdcard/Pictures/mobile-agent/me.png'],
  ios: ['my receipt.txt', 'me.png'].map((name) => `@${APP}:data/Documents/mobile-agent/${name}`),
};

const pathsOf = async (phone, method) =>
  (await phone.calls()).filter(({ command }) => command === `mobile: ${method}`).map(({ args }) => args[0].remotePath);

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.describe.configure({ mode: 'serial' });
    test.use({ platform });

    test("a file is picked in the system's picker, also in a replay", async ({ agent, open, server, phone }) => {
      server.scripts['Send the receipt'] = {
        decision: (screen) =>
          screen.steps.length
            ? done(tap(screen.ref('button "my')))
            : next(on('attach', screen.ref('button "Add"'), { file: 'my receipt.txt/me.png' })),
        verdict: (screen) => yes(screen.cite('text "Received"')),
      };
      for (const content of ['First', 'Second']) {
        await open(PAGE);
        const files = [{ name: 'my receipt.txt', buffer: Buffer.from(content) }, PHOTO];
        await agent.run('Send the receipt', { files, lockApp: true });
        expect(await phone.evaluate('window.got')).toBe(content);
      }
      expect(agent.usage.calls).toBe(3);
      const photos = platform === 'ios' ? ['me.png'] : [];
      expect([...new Set(await pathsOf(phone, 'pushFile'))]).toEqual([...PLACES[platform], ...photos]);
    });

    test('the files are removed after the test', async ({ phone }) => {
      expect(await pathsOf(phone, 'deleteFile')).toEqual(PLACES[platform]);
    });
  });
}
