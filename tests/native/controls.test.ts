import { APP, expect, find, PLATFORMS, test } from './android-ios.js';

const PASSED = { passed: true, reason: '' };
const BERLIN = { latitude: 52.52, longitude: 13.405 };
const ONLINE = { wifi: true, data: true, airplaneMode: false };
const POSITION = `new Promise((found) => navigator.geolocation.watchPosition(({ coords }) => found([coords.latitude, coords.longitude])))`;

/** Starts a test on the spare phone, as the fixtures do. */
async function begin({ connect, host }, settings = {}, phone?: object) {
  const device = await connect(settings, phone);
  await host.prepareApp('none');
  return { device, controls: host.controls };
}

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test('the app sees the location, clipboard and launch options, and the next test none of them', async ({
      spare,
    }) => {
      const { phone, host } = spare;
      const home = { latitude: 48.85, longitude: 2.35 };
      const settings = { emulation: { geolocation: home } };
      const { controls } = await begin(spare, settings);
      await phone.evaluate(`navigator.clipboard.writeText('mine')`);

      await controls.restartWith({ extras: { note: "it's $HOME; 1", count: 3, isBeta: true } });
      await controls.setLocation(BERLIN);
      await controls.setClipboard('first');
      await controls.setClipboard('Größe 👕');

      const given = await phone.evaluate('phone.launchOptions()');
      // After a test with a locale, a session gives the phone's own back, in arguments that come first.
      if (given.args?.[0] === '-AppleLanguages') given.args.splice(0, 4);
      expect(given).toEqual(
        platform === 'android'
          ? { extras: { note: "it's $HOME; 1", count: 3, isBeta: true } }
          : { args: ['-note', `"it's $HOME; 1"`, '-count', '3', '-isBeta', 'YES'], env: {} },
      );
      expect(await phone.evaluate(POSITION)).toEqual([52.52, 13.405]);
      expect(await phone.evaluate('navigator.clipboard.readText()')).toBe('Größe 👕');
      expect(await controls.getClipboard()).toBe('Größe 👕');

      expect(await host.rest(PASSED)).toBeUndefined();
      await begin(spare, settings);
      expect(await phone.state()).toMatchObject({ clipboard: 'mine', preferences: { location: home } });
      expect(JSON.stringify(await phone.evaluate('phone.launchOptions()'))).not.toContain('note');
    });

    test('a prompt takes a wrong finger and then the right one, and no prompt is an error', async ({ spare }) => {
      const { phone, host } = spare;
      const { device, controls } = await begin(spare);
      if (platform === 'android') await expect(controls.enrollBiometric()).rejects.toThrow('by hand on the emulator');
      else {
        await expect(controls.biometric(true)).rejects.toThrow('Call device.enrollBiometric()');
        await controls.enrollBiometric();
      }
      await phone.evaluate(
        `void phone.authenticate().then((isKnown) => (document.body.innerText = 'Known: ' + isKnown))`,
      );

      await controls.biometric(false);
      expect((await phone.state()).prompt).toMatch(/not recognized/i);
      await controls.biometric(true);
      await find(device, 'Known: true');

      if (platform === 'android')
        await expect(controls.biometric(true)).rejects.toThrow('Have the app ask for it first');
      await host.rest(PASSED);
      expect((await phone.state()).isEnrolled).toBe(platform === 'android');
    });

    test('time in the background is no crash and no idle time, but a crash in it is one', async ({ spare }) => {
      const { phone } = spare;
      const { device, controls } = await begin(spare);
      await phone.evaluate(`window.seen = []; document.onvisibilitychange = () => seen.push(document.visibilityState)`);
      await phone.clearCalls();

      await controls.background(1100);

      expect(await phone.evaluate('seen')).toEqual(['hidden', 'visible']);
      expect((await device.look(0)).app).toBe(APP);
      const pings = (await phone.calls()).filter(({ command }) => /getWindowRect|deviceScreenInfo/.test(command));
      expect(pings.length).toBeGreaterThan(0);

      const crashed = expect(controls.background(2500)).rejects.toThrow(`The app ${APP} crashed.`);
      await expect.poll(async () => (await phone.state()).front, { intervals: [100] }).not.toBe(APP);
      await phone.crash({ id: APP });
      await crashed;
    });

    test('a view-only phone refuses every control', async ({ spare }) => {
      const { controls } = await begin(spare, { devicePool: { mine: { udid: spare.phone.udid, viewOnly: true } } });
      await spare.phone.clearCalls();
      const calls = {
        background: 0,
        setOffline: true,
        setLocation: BERLIN,
        enrollBiometric: 0,
        biometric: true,
        setClipboard: '',
        getClipboard: 0,
        restartWith: {},
      };
      for (const [name, argument] of Object.entries(calls))
        await expect(controls[name](argument)).rejects.toThrow('is view-only');
      expect(await spare.phone.calls()).toEqual([]);
    });
  });
}

test.describe('on Android', () => {
  test('the app goes offline and online, and the switches end as they were', async ({ spare }) => {
    const { phone, host } = spare;
    const { device, controls } = await begin(spare);
    await device.driver.executeScript('mobile: setConnectivity', [{ data: false }]);
    for (const isOffline of [true, false, true]) {
      await controls.setOffline(isOffline);
      expect(await phone.evaluate('navigator.onLine')).toBe(!isOffline);
    }
    await host.rest(PASSED);
    expect((await phone.state()).network).toEqual({ ...ONLINE, data: false });
  });

  test('a command that is taken and ignored is an error, as are options that only iOS has', async ({ spare }) => {
    const { controls } = await begin(spare);
    await spare.phone.ignore('mobile: setClipboard');
    await expect(controls.setClipboard('text')).rejects.toThrow(
      'The driver took the command, but the clipboard did not change',
    );
    await expect(controls.restartWith({ env: { API: 'test' } })).rejects.toThrow('Use `extras`');
  });

  test('a test that ends in the background stops waiting, and can change nothing more', async ({ spare }) => {
    const { controls } = await begin(spare);
    const cutOff = expect(controls.background(3_600_000)).rejects.toThrow('The test has ended');
    await expect.poll(async () => (await spare.phone.state()).front).not.toBe(APP);
    await spare.host.rest(PASSED);
    await cutOff;
    await expect(controls.setOffline(true)).rejects.toThrow('The test has ended');
  });

  test('what a lost session has changed is put back by a new one, and that is said', async ({ spare }) => {
    const { phone, host } = spare;
    const { controls } = await begin(spare);
    await controls.setOffline(true);
    await phone.loseSession();

    expect(await host.rest(PASSED)).toMatch(/^Could not put back the network\..*a new one has put that back/s);
    const { network, session } = await phone.state();
    expect({ network, session }).toEqual({ network: ONLINE, session: undefined });
  });

  test('what cannot be put back fails the next test, once', async ({ spare }) => {
    const { phone, host } = spare;
    await (await begin(spare)).controls.setOffline(true);
    await phone.fail('mobile: setConnectivity', { times: 3 });

    expect(await host.rest(PASSED)).toContain('a new one failed too');
    await expect(begin(spare)).rejects.toThrow('An earlier test left the phone');
    await begin(spare);
  });

  test("what a killed worker has changed is put back by the phone's next holder", async ({ spare }) => {
    const { controls } = await begin(spare);
    await controls.setOffline(true);
    await controls.setClipboard('hunter2');
    await spare.host.close();

    await begin(spare);
    expect(await spare.phone.state()).toMatchObject({ network: ONLINE, clipboard: '' });
  });
});

test.describe('on iOS', () => {
  test.use({ platform: 'ios' });

  test('a real iPhone takes arguments and a location, and says what it cannot do', async ({ spare, rack }) => {
    const phone = rack.ios.find(({ isReal }) => isReal);
    const { controls } = await begin(spare, {}, phone);
    await controls.restartWith({ args: ['--demo'], env: { API: 'test' } });
    await controls.setLocation(BERLIN);
    expect(await phone.evaluate('phone.launchOptions()')).toEqual({ args: ['--demo'], env: { API: 'test' } });

    await expect(controls.setOffline(true)).rejects.toThrow('skip this test on iOS');
    await expect(controls.enrollBiometric()).rejects.toThrow('Use a simulator');
    await expect(controls.biometric(true)).rejects.toThrow('Use a simulator');
    await expect(controls.getClipboard()).rejects.toThrow('Use a simulator');
    expect(await spare.host.rest(PASSED)).toBeUndefined();
    expect((await phone.state()).preferences.location).toBeUndefined();
    await spare.host.prepareApp('none');
  });
});
