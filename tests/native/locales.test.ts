import { expect, PLATFORMS, test } from './android-ios.js';

const SEEN = `[navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, document.dir || 'ltr']`;

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test("each test's app sees its locale and time zone, and one that sets none the phone's own", async ({ spare }) => {
      const start = async (emulation) => {
        await spare.connect({ emulation });
        await spare.host.prepareApp('none');
        return spare.phone.evaluate(SEEN);
      };
      const own = { 'appium:language': 'fr', 'appium:locale': platform === 'ios' ? 'fr_CA' : 'CA' };
      await spare.connect({
        capabilities: { ...own, ...(platform === 'android' && { 'appium:timeZone': 'America/Toronto' }) },
      });
      const zone = platform === 'android' ? 'America/Toronto' : Intl.DateTimeFormat().resolvedOptions().timeZone;

      expect(await start({ locale: 'zh-Hant-TW', timezoneId: 'Asia/Taipei' })).toEqual([
        'zh-Hant-TW',
        'Asia/Taipei',
        'ltr',
      ]);
      expect(await start({ locale: 'ar-EG' })).toEqual(['ar-EG', zone, 'rtl']);
      // Another worker, which has only the phone's note to go by.
      await spare.host.close();
      expect(await start({})).toEqual(['fr-CA', zone, 'ltr']);
    });

    test('the app is handed the variant, and is restarted only when that changes', async ({ spare }) => {
      await spare.connect();
      const start = async (variant) => {
        await spare.host.prepareApp('none', variant);
        return spare.phone.evaluate(
          'phone.launchOptions().then((it) => [it.extras ?? it.args ?? null, window.runs = (window.runs ?? 0) + 1])',
        );
      };
      const told = platform === 'android' ? { flowVariant: 'new cart' } : ['-flowVariant', '"new cart"'];
      expect(await start('new cart')).toEqual([told, 1]);
      expect(await start('new cart')).toEqual([told, 2]);
      expect(await start(undefined)).toEqual([platform === 'android' ? null : [], 1]);
    });

    test('a time zone that is none is refused', async ({ spare }) => {
      await expect(spare.connect({ emulation: { timezoneId: 'Europe/Atlantis' } })).rejects.toThrow('no time zone');
    });
  });
}

test("Android is given UTC, and a place's newer name, as zones that its driver takes", async ({ spare }) => {
  for (const [timezoneId, offset] of [
    ['Asia/Kolkata', -330],
    ['UTC', 0],
  ]) {
    await (await spare.connect({ emulation: { timezoneId } })).reset('relaunch');
    expect(await spare.phone.evaluate('new Date().getTimezoneOffset()')).toBe(offset);
  }
});
