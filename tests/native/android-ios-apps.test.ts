import { CrashError } from '../../dist/core/errors.js';
import { writeAppFile } from '../phone/index.js';
import { APP, commandsOf, elements, expect, find, names, OTHER, PLATFORMS, tapOn, test } from './android-ios.js';

const KEEP = `localStorage.kept = 'data', phone.keychain.set('token', 'kept')`;
const KEPT = `Promise.all([localStorage.kept, phone.keychain.get('token')]).then((all) => all.filter(Boolean))`;
const EXTENSIONS = { android: 'apk', ios: 'ipa' };

const frontOf = async (device) => (await device.look(2000)).app;

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test('each reset keeps what it should, and clearing forgets the keychain and permissions', async ({
      show,
      device,
      phone,
    }) => {
      await show('<h1>Start</h1>');
      await device.setPermissions(['camera', 'notifications'], 'granted');
      await phone.evaluate(`window.isRunning = true, ${KEEP}`);
      await device.home();
      await device.reset('none');
      expect(await phone.evaluate('isRunning')).toBe(true);
      await device.reset('relaunch');
      expect(await phone.evaluate('!!window.isRunning')).toBe(false);
      expect(await phone.evaluate(KEPT)).toEqual(['data', 'kept']);
      expect((await phone.state()).apps[APP].permissions).toEqual({ camera: true, notifications: true });
      await device.reset('clear');
      expect(await phone.evaluate(KEPT)).toEqual([]);
      expect((await phone.state()).apps[APP].permissions).toEqual({});
      await expect(device.reset('reinstall')).rejects.toThrow(/no file to install.*appReset: 'clear'/);
    });

    test('a file replaces the installed build, tells its id, and can be installed afresh', async ({ site, spare }, {
      outputDir,
    }) => {
      site.pages.set('/new', '<h1>New build</h1>');
      await spare.phone.install({ id: APP, url: site.url, asksAtLaunch: ['notifications'] });
      const app = writeAppFile(`${outputDir}/app.${EXTENSIONS[platform]}`, { id: APP, url: `${site.url}new` });
      const device = await spare.connect({ app, appId: undefined });
      expect(device.appId).toBe(APP);
      await device.reset('none');
      expect(await names(device)).toEqual(['New build']);
      await spare.phone.evaluate(KEEP);
      await device.reset('reinstall');
      expect(await spare.phone.evaluate(KEPT)).toEqual([]);
    });

    test('links and ids open their apps, and what cannot be opened is an error', async ({ show, site, device }) => {
      await show('<h1>Start</h1>');
      site.pages.set('/cart', '<h1>Cart</h1>');
      await device.open('app://cart');
      await find(device, 'Cart');
      await device.open(OTHER);
      expect(await frontOf(device)).toBe(OTHER);
      await device.launch();
      expect(await frontOf(device)).toBe(APP);
      await device.open('other://other');
      expect(await frontOf(device)).toBe(OTHER);
      await expect(device.open('nobody://ada:hunter2@in?token=hunter2')).rejects.toThrow(
        /^No app on the phone opened nobody:\/\/in\. /,
      );
      await expect(device.open('com.example.missing')).rejects.toThrow('Cannot start com.example.missing');
      for (const address of ['/cart', 'file:///etc/hosts'])
        await expect(device.open(address)).rejects.toThrow('a whole link');
    });

    test('Back goes back, and never taps another button of the bar', async ({ show, device, phone }) => {
      const bar = (button) => `<header style="position: sticky; top: 0; height: 44px">${button}</header><p>Page</p>`;
      await show(bar('<button data-back onclick="window.did = `back`">Mugs</button>'));
      await device.back();
      expect(await phone.evaluate('did')).toBe('back');
      await show(bar('<button onclick="window.did = `delete`">Delete</button>'));
      await device.back();
      await device.look(2000);
      await device.launch();
      expect(await phone.evaluate('String(window.did)')).toBe('undefined');
    });

    test('a prompt and a share sheet are dialogs, and no leaving of the app', async ({ show, device, phone }) => {
      await show(
        '<p><button data-permission="camera">Scan</button><output></output></p><button data-share="Hi">Send</button>',
      );
      await tapOn(device, 'Scan');
      await expect.poll(() => elements(device, 'dialog')).toHaveLength(1);
      expect(await frontOf(device)).toBeUndefined();
      const allow = (await elements(device, 'button')).find(({ name }) => /^(Allow|OK|While using)/.test(name));
      await device.tap(allow.point);
      await find(device, 'Allowed');
      await tapOn(device, 'Send');
      await expect.poll(async () => (await phone.state()).prompt).toBeDefined();
      expect([undefined, APP]).toContain(await frontOf(device));
    });

    test('a change of permissions that ends the app is no crash, and an unknown one is an error', async ({
      show,
      device,
      phone,
    }) => {
      await show('<h1>Start</h1>');
      for (const state of ['granted', 'denied']) {
        await device.setPermissions(['geolocation'], state);
        expect(await frontOf(device)).toBe(APP);
        expect(!!(await phone.state()).apps[APP].permissions.location).toBe(state === 'granted');
      }
      await expect(device.setPermissions(['camra'], 'granted')).rejects.toThrow('Did you mean "camera"?');
    });

    test('a crash is reported once, with the log since the last reset', async ({ show, device, phone }) => {
      await show('<h1>Start</h1>');
      await phone.evaluate(`phone.log('of an earlier test')`);
      await show('<button data-crash>Pay</button>');
      await tapOn(device, 'Pay');
      const error = await device.look(2000).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(CrashError);
      expect(error.message).toBe(`The app ${APP} crashed.`);
      expect(error.log).toContain('Exception');
      expect(error.log).not.toContain('earlier test');
      expect(await frontOf(device)).not.toBe(APP);
      await device.launch();
      expect(await frontOf(device)).toBe(APP);
    });

    test('a crash on Back, or under an action, is a crash too', async ({ show, device, phone }) => {
      await show('<header><button data-back data-crash>Mugs</button></header><input aria-label="Name">');
      await device.back();
      await expect(device.look(2000)).rejects.toThrow(CrashError);
      await device.launch();
      const [field] = await elements(device, 'field');
      await phone.crash();
      await expect(device.type(field, 'Ada')).rejects.toThrow(CrashError);
    });

    test('Home, and an app that is ended behind it, are no crash', async ({ show, device }) => {
      await show('<h1>Start</h1>');
      await device.home();
      const home = await frontOf(device);
      expect(home).toMatch(/launcher|springboard/);
      await device.driver.executeScript('mobile: terminateApp', [
        platform === 'ios' ? { bundleId: APP } : { appId: APP },
      ]);
      expect(await frontOf(device)).toBe(home);
    });

    test('the locale, time zone, colour scheme and position reach the app', async ({ spare }) => {
      const geolocation = { latitude: 52.5, longitude: 13.4 };
      const device = await spare.connect({
        emulation: { locale: 'de-DE', timezoneId: 'Asia/Tokyo', colorScheme: 'dark', geolocation },
      });
      await device.reset('clear');
      const seen = `[navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, matchMedia('(prefers-color-scheme: dark)').matches]`;
      expect(await spare.phone.evaluate(seen)).toEqual(['de-DE', 'Asia/Tokyo', true]);
      expect((await spare.phone.state()).preferences.location).toEqual(geolocation);
    });

    test('a phone that is only viewed is read as it is, and a dead server on it is replaced', async ({ spare }) => {
      const settings = { app: '', appId: undefined, devicePool: { mine: { udid: spare.phone.udid, viewOnly: true } } };
      await spare.phone.launch(OTHER);
      const commands = await commandsOf(spare.phone, async () =>
        expect(await names(await spare.connect(settings))).toEqual(['Another app']),
      );
      expect(commands.filter((command) => /App|set[A-Z]|clear/.test(command))).toEqual([]);
      await spare.phone.killDeviceServer();
      expect(await frontOf(await spare.connect(settings))).toBe(OTHER);
    });
  });
}

test.describe('android', () => {
  test("the system's dialog about a crash is a crash", async ({ show, device, phone }) => {
    await show('<h1>Start</h1>');
    await phone.crash({ hasDialog: true });
    await expect(device.look(2000)).rejects.toThrow(CrashError);
    await tapOn(device, 'Close app');
  });

  test('a crash that Android has made good is a crash, reported with the lines around it', async ({
    show,
    device,
    phone,
  }) => {
    await show('<h1>Start</h1>');
    await phone.crash({ isRestarted: true });
    await phone.evaluate(`phone.log('the first line after'); for (let i = 0; i < 320; i++) phone.log('later')`);
    const error = await device.look(2000).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(CrashError);
    expect(error.log).toMatch(/FATAL EXCEPTION[^]*the first line after/);
    expect(await frontOf(device)).toBe(APP);
  });

  test('a crash from before the session is not held against the app', async ({ spare }) => {
    await spare.phone.launch(APP);
    await spare.phone.crash({ isRestarted: true });
    const device = await spare.connect();
    await device.launch();
    expect(await frontOf(device)).toBe(APP);
  });

  test("the app's hang is a fault, also where it cannot be read, and another app's is a dialog", async ({
    show,
    device,
    phone,
  }) => {
    const hang = `The app ${APP} stopped responding.`;
    await show('<h1>Start</h1>');
    await phone.freeze(OTHER);
    await tapOn(device, 'Wait');
    await phone.freeze(APP);
    await expect(device.look(2000)).rejects.toThrow(hang);
    await tapOn(device, 'Wait');
    await find(device, 'Start');
    await phone.freeze(APP);
    await phone.fail('getPageSource', { message: 'Timed out waiting for the root AccessibilityNodeInfo' });
    await expect(device.look(2000)).rejects.toThrow(hang);
    await tapOn(device, 'Wait');
  });
});

test.describe('ios', () => {
  test.use({ platform: 'ios' });

  test('what a real iPhone cannot do is an error that names another way', async ({ rack, spare }) => {
    const device = await spare.connect(
      {},
      rack.ios.find(({ isReal }) => isReal),
    );
    await expect(device.reset('clear')).rejects.toThrow("Use appReset: 'reinstall'");
    await expect(device.setPermissions(['camera'], 'granted')).rejects.toThrow('Have a goal answer the prompt');
  });

  test("every launch gets the locale, the time zone and the user's arguments", async ({ spare }) => {
    const capabilities = { 'appium:processArguments': { args: ['-demo'], env: { API: 'test' } } };
    const device = await spare.connect({ capabilities, emulation: { locale: 'fr', timezoneId: 'Europe/Paris' } });
    await device.reset('relaunch');
    expect((await spare.phone.calls()).findLast(({ command }) => command === 'mobile: launchApp').args[0]).toEqual({
      bundleId: APP,
      arguments: ['-demo', '-AppleLanguages', '(fr-FR)', '-AppleLocale', 'fr_FR'],
      environment: { API: 'test', TZ: 'Europe/Paris' },
    });
  });
});
