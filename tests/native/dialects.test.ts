import { expect, test } from '@playwright/test';
import { androidSigns } from '../../dist/bridge/android/signs.js';
import { dialectOf } from '../../dist/bridge/dialects.js';

function capabilities(platform, settings = {}) {
  const defaults = { app: 'com.example.shop', appId: 'com.example.shop', capabilities: {}, emulation: {} };
  return dialectOf(platform).capabilities({ platform, headless: true, projectDir: '.', ...defaults, ...settings });
}

for (const [platform, idCapability] of [
  ['android', 'appium:appPackage'],
  ['ios', 'appium:bundleId'],
]) {
  test.describe(platform, () => {
    test('an installed app is named by its id, and a file by its path', async () => {
      const installed = await capabilities(platform);
      expect(installed).toMatchObject({ [idCapability]: 'com.example.shop', 'appium:noReset': true });
      expect(installed).not.toHaveProperty(['appium:app']);
      const file = await capabilities(platform, { app: '/builds/shop', appId: undefined });
      expect(file['appium:app']).toBe('/builds/shop');
      expect(file).not.toHaveProperty([idCapability]);
    });

    test('a session outlasts a model that thinks for ten minutes', async () => {
      expect((await capabilities(platform))['appium:newCommandTimeout']).toBeGreaterThan(600);
    });

    test('a phone that is only viewed gets no app, no launch and no emulation', async () => {
      const emulation = { locale: 'de-DE', timezoneId: 'Europe/Berlin' };
      const viewed = await capabilities(platform, { app: '/builds/shop', viewOnly: true, emulation });
      expect(viewed).toMatchObject({ 'appium:autoLaunch': false, 'appium:noReset': true });
      expect(
        Object.keys(viewed).filter((name) => /:app$|Package$|bundleId|locale|language|zone|Animation/i.test(name)),
      ).toEqual([]);
    });

    test('a viewport and a locale that is none are refused before anything starts', async () => {
      const viewport = { width: 400, height: 800 };
      await expect(capabilities(platform, { emulation: { viewport } })).rejects.toThrow(
        "the screen is the phone's own",
      );
      await expect(capabilities(platform, { emulation: { locale: 'de_DE' } })).rejects.toThrow("such as 'de-DE'");
    });
  });
}

test('a locale without a region gets the likeliest, in the form that each system takes', async () => {
  const emulation = { locale: 'zh-Hant' };
  expect(await capabilities('android', { emulation })).toMatchObject({
    'appium:language': 'zh',
    'appium:locale': 'TW',
    'appium:localeScript': 'Hant',
  });
  expect(await capabilities('ios', { emulation })).toMatchObject({
    'appium:language': 'zh-Hant-TW',
    'appium:locale': 'zh-Hant_TW',
  });
});

// The reasons are as the drivers word them.
for (const [platform, reason, advice] of [
  ['android', 'Neither ANDROID_HOME nor ANDROID_SDK_ROOT environment variable was exported.', 'set ANDROID_HOME'],
  ['android', "Could not find 'aapt2' in PATH. Please set the ANDROID_HOME", 'build tools'],
  ['android', 'The JAVA_HOME environment variable is not set for the current process', 'Install a JDK'],
  ['android', 'Could not find a connected Android device in 20000ms', 'Start an emulator'],
  ['android', "Could not find a driver for automationName 'UiAutomator2'", 'appium driver install uiautomator2'],
  ['ios', "Could not find a driver for automationName 'XCUITest'", 'appium driver install xcuitest'],
  ['ios', 'The selected XCUITest session strategy requires macOS with Xcode.', 'Without a Mac'],
  ['ios', "Unknown device or simulator UDID: '0000'", 'Boot a simulator'],
  ['ios', 'xcodebuild failed with code 65.', 'appium:xcodeOrgId'],
  ['ios', "App with bundle identifier 'com.example.shop' unknown", 'not on the phone'],
]) {
  test(`${platform} says what to do about: ${reason}`, () => {
    expect(dialectOf(platform).advise(reason)).toContain(advice);
  });
}

test("logcat is handed on without the lines in which the driver's server repeats what was typed", async () => {
  const lines = [
    '03-14 09:26:53.589  4101  4130 I appium  : channel read: {"text":"hunter2"}',
    'D/appium  ( 4101): Sending text to element: hunter2',
    '03-14 09:26:54.002  3990  3990 E AndroidRuntime: FATAL EXCEPTION: main',
  ];
  expect(await androidSigns({ log: async () => lines }, 'com.example.shop').log()).toEqual(lines.slice(2));
});

test("logcat tells the app's crash or hang from another app's, and from a stop on purpose", () => {
  const signs = androidSigns({}, 'com.example.shop');
  const stop = 'I ActivityManager: Force stopping com.example.shop appid=10190 user=0: from pid 5120';
  expect(signs.faultAt('E ActivityManager: ANR in com.example.shop (com.example.shop/.Main)')).toBe(
    'stopped responding',
  );
  expect(signs.faultAt('F DEBUG   : pid: 3990, tid: 3990, name: shop  >>> com.example.shop <<<')).toBe('crashed');
  expect(signs.faultAt('E ActivityManager: ANR in com.example.shopping')).toBeUndefined();
  expect(signs.wasStopped([stop])).toBe(true);
  expect(signs.wasStopped([stop, 'I ActivityManager: Start proc 5200:com.example.shop/u0a190 for activity'])).toBe(
    false,
  );
});
