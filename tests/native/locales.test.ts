import { expect, PLATFORMS, test } from './android-ios.js';

const SEEN = `[navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, document.dir || 'ltr']`;

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test('the app sees each locale and time zone in turn', async ({ spare }) => {
      for (const [locale, timezoneId, direction] of [
        ['zh-Hant-TW', 'Asia/Taipei', 'ltr'],
        ['ar-EG', 'Africa/Cairo', 'rtl'],
      ]) {
        await (await spare.connect({ emulation: { locale, timezoneId } })).reset('clear');
        expect(await spare.phone.evaluate(SEEN)).toEqual([locale, timezoneId, direction]);
      }
    });
  });
}
