// The simulated phones are what native support is proved on, so they are themselves held to the real drivers' ways.
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { findInstallation } from '../../dist/bridge/appium/installation.js';
import { AppiumServer } from '../../dist/bridge/appium/server.js';
import { startSite } from '../doubles/site.js';
import { linkDrivers, startPhones, writeAppFile } from '../phone/index.js';

const ID = 'com.example.notes';
const PAGE = `
<header><button onclick="document.querySelector('h1').textContent = 'Deleted'">Delete all</button><h1>Notes</h1></header>
<form onsubmit="event.preventDefault(); this.after('Sent ' + this.elements[0].value)"><input id="title" placeholder="Title"></form>
<p><button id="camera" data-permission="camera">Scan</button><output></output></p>
<button id="save" onclick="localStorage.note = 'kept'; phone.keychain.set('token', 'abc'); saved.hidden = false">Save</button>
<button id="crash" data-crash>Crash</button><button id="share" data-share="A note">Share</button>
<select id="size"><option>Small<option>Large</select><select id="day" data-wheel><option>Monday<option>Tuesday</select>
<p id="saved" data-toast hidden>Saved</p><div data-depth="80">Deep down</div>
<ul>${Array.from({ length: 60 }, (_, index) => `<li>Note ${index}</li>`).join('')}</ul>`;
const CAPABILITIES = {
  android: { platformName: 'Android', 'appium:automationName': 'UiAutomator2', 'appium:appPackage': ID },
  ios: { platformName: 'iOS', 'appium:automationName': 'XCUITest', 'appium:bundleId': ID },
};

let site, phones;

test.beforeAll(async () => {
  site = await startSite(PAGE);
  phones = await startPhones({ apps: [{ id: ID, url: site.url, scheme: 'notes' }] });
});
test.afterEach(() => Promise.all(phones.all.map((phone) => phone.wipe())));
test.afterAll(async () => {
  await phones?.stop();
  site?.close();
});

async function request(path, body) {
  const options = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const { value } = await (await fetch(phones.url + path, options)).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

async function open(platform, extra = {}) {
  const own = Object.entries({ settings: { waitForIdleTimeout: 0 }, ...extra }).map(([name, it]) => [
    `appium:${name}`,
    it,
  ]);
  const alwaysMatch = { ...CAPABILITIES[platform], ...Object.fromEntries(own) };
  const { sessionId, capabilities } = await request('/session', { capabilities: { alwaysMatch } });
  const send = (path, body) => request(`/session/${sessionId}${path}`, body);
  const element = async (id) => `/element/${(await send('/element', { using: 'id', value: id })).ELEMENT}`;
  const touch = (...actions) =>
    send('/actions', { actions: [{ type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions }] });
  return {
    capabilities,
    send,
    phone: phones.all.find(({ udid }) => udid === (capabilities.udid ?? capabilities.deviceUDID)),
    source: () => send('/source'),
    set: (settings) => send('/appium/settings', { settings }),
    mobile: (name, parameters = {}) => send('/execute/sync', { script: `mobile: ${name}`, args: [parameters] }),
    click: async (id) => send(`${await element(id)}/click`, {}),
    type: async (id, text) => send(`${await element(id)}/value`, { text }),
    stroke: (from, ...rest) =>
      touch({ type: 'pointerMove', ...from }, { type: 'pointerDown' }, ...rest, { type: 'pointerUp' }),
  };
}

test('refuses the methods, parameters, settings and capabilities that the real drivers lack', async () => {
  const [android, ios] = [await open('android'), await open('ios')];

  await expect(android.mobile('tap', { x: 1, y: 1 })).rejects.toThrow("Unsupported execute method 'mobile: tap'");
  await expect(ios.mobile('type', { text: 'a' })).rejects.toThrow("Unsupported execute method 'mobile: type'");
  await expect(android.mobile('activateApp', { appId: ID, bundleId: ID })).rejects.toThrow(
    /no parameter .* 'bundleId'/,
  );
  await expect(ios.mobile('activateApp')).rejects.toThrow('required parameter is missing: ["bundleId"]');
  await expect(android.set({ respectSystemAlerts: true })).rejects.toThrow("Unknown setting 'respectSystemAlerts'");
  await expect(ios.set({ snapshotMaxDepth: '62' })).rejects.toThrow('must be a number');
  await expect(open('android', { wdaLocalPort: 8100 })).rejects.toThrow("no capability 'wdaLocalPort'");
  await expect(open('ios', { wdaLocalPort: true })).rejects.toThrow('must be of type number');
  await expect(android.mobile('listSms')).rejects.toThrow("The simulated phone does not have 'mobile: listSms'");
  await expect(android.stroke({ x: 1080, y: 10 })).rejects.toThrow('move target out of bounds');
});

test('lets no two sessions share a phone or a port, and ends an idle one', async () => {
  const first = await open('android', { systemPort: 8200, autoLaunch: false });
  const elsewhere = { udid: phones.android[1].udid, autoLaunch: false };
  await expect(open('android', { ...elsewhere, systemPort: 8200 })).rejects.toThrow('port #8200 is busy');
  await expect(open('android', { udid: 'emulator-1' })).rejects.toThrow('not in the list of connected devices');

  const second = await open('android', { autoLaunch: false, newCommandTimeout: 1 });
  await expect(first.source()).rejects.toThrow('instrumentation process is not running');
  await expect.poll(async () => (await second.phone.state()).session).toBeUndefined();
  await expect(second.source()).rejects.toThrow('invalid session id');
});

test('Android shows hints, appends what is typed, and keeps the keyboard out of the active window', async () => {
  const { source, click, type, set, stroke, mobile, phone } = await open('android');
  expect(await source()).toMatch(/EditText .* text="Title" .* hint="Title" .* showing-hint="true"/);

  await click('title');
  await type('title', 'Wü');
  await type('title', '💰');
  await stroke({ x: 50, y: 1700 });
  expect(await source()).toContain('text="Wü&#128176;q"');
  expect(await source()).not.toContain('inputmethod');
  await set({ enableMultiWindows: true });
  expect(await source()).toMatch(/systemui:id\/clock[^]*inputmethod/);

  // The Back that follows Escape finds the keyboard on its way down, and leaves the app.
  await phone.setKeyboardDelay(600_000);
  await expect(mobile('hideKeyboard')).rejects.toThrow('cannot be hidden');
  expect(await mobile('getCurrentPackage')).toContain('launcher');
});

test('Android has toasts, prompts and crashes that are not the app’s own', async () => {
  const { source, click, send, mobile } = await open('android');
  await click('save');
  await expect.poll(source).toContain('package="com.android.settings" class="android.widget.Toast" text="Saved"');

  await click('camera');
  await expect.poll(() => mobile('getCurrentPackage')).toBe('com.google.android.permissioncontroller');
  await click('com.android.permissioncontroller:id/permission_deny_button');
  await expect.poll(source).toContain('text="Denied"');

  await click('size');
  await send('/back', {});
  await click('share');
  await expect.poll(source).toContain('com.android.intentresolver');
  await send('/back', {});

  await click('crash');
  await expect.poll(() => mobile('queryAppState', { appId: ID })).toBe(1);
  expect((await send('/se/log', { type: 'logcat' }))[0].message).toContain('FATAL EXCEPTION');
  expect(await send('/se/log', { type: 'logcat' })).toEqual([]);
});

test('a slow drag scrolls by its length, and a fast one flings', async () => {
  const { stroke, mobile, phone, source } = await open('android');
  const area = { left: 0, top: 400, width: 1080, height: 1600, percent: 1 };
  expect(await mobile('scrollGesture', { ...area, direction: 'up' })).toBe(false);
  expect(await source()).not.toContain('Note 59');

  const move = { type: 'pointerMove', x: 500, y: 950, duration: 200 };
  await stroke({ x: 500, y: 2000 }, move, { type: 'pause', duration: 150 });
  expect(await phone.evaluate('scrollY')).toBe(392);
  await stroke({ x: 500, y: 2000 }, move);
  await expect.poll(() => phone.evaluate('scrollY')).toBeGreaterThan(1200);
  expect(await mobile('scrollGesture', { ...area, direction: 'down' })).toBe(true);
});

test('iOS shows placeholders as values, keeps what is off screen, and cuts a deep tree', async () => {
  const { source, set, type, mobile, send } = await open('ios');
  expect(await source()).toMatch(/TextField" value="Title" name="title" .* placeholderValue="Title"/);
  expect(await source()).toMatch(/label="Note 59" enabled="true" visible="false"/);
  expect(await mobile('source', { excludedAttributes: 'visible,accessible' })).not.toContain('visible=');
  expect(await source()).not.toContain('Deep down');
  await set({ snapshotMaxDepth: 100 });
  expect(await source()).toContain('Deep down');

  await type('day', 'Tuesday');
  await type('title', 'Milk');
  await expect(mobile('hideKeyboard')).rejects.toThrow('Did not know how to dismiss the keyboard');
  await type('title', 'y\n');
  expect(await source()).toMatch(/Sent Milky[^]*PickerWheel" value="Tuesday"/);
  expect(await mobile('isKeyboardShown')).toBe(false);

  await send('/back', {});
  expect(await source()).toContain('Deleted');
});

test('iOS hides a system alert unless told to respect it, and says when the app has crashed', async () => {
  const { source, set, click, mobile, phone } = await open('ios');
  await click('camera');
  await expect.poll(async () => (await phone.state()).prompt).toContain('Camera');
  expect(await source()).not.toContain('Alert');
  await set({ respectSystemAlerts: true });
  expect(await source()).toMatch(/com.apple.springboard[^]*XCUIElementTypeAlert/);
  await mobile('alert', { action: 'accept' });
  await expect.poll(source).toContain('Allowed');

  await phone.crash();
  await expect(source()).rejects.toThrow(/invalid element state.*possibly crashed/);
});

test('data outlasts a session and a relaunch, and the keychain of iOS outlasts the data', async () => {
  await (await open('ios')).click('save');
  const { mobile, phone } = await open('ios', { noReset: true, forceAppLaunch: true });
  expect(await phone.evaluate('localStorage.note')).toBe('kept');

  await mobile('clearApp', { bundleId: ID });
  await mobile('deepLink', { url: 'notes://drafts?new=1' });
  expect(await phone.evaluate('[localStorage.length, location.pathname + location.search]')).toEqual([
    0,
    '/drafts?new=1',
  ]);
  expect(await phone.evaluate('phone.keychain.get("token")')).toBe('abc');

  const real = await open('ios', { udid: phones.ios[2].udid, wdaLocalPort: 8101, autoLaunch: false });
  await expect(real.mobile('clearApp', { bundleId: ID })).rejects.toThrow('only supported on simulators');
  await expect(real.mobile('clearKeychains')).rejects.toThrow('can only be performed on Simulator');
});

test('installs a build, and runs it in the session’s locale and time zone', async () => {
  const app = writeAppFile(test.info().outputPath('other.apk'), { id: 'com.example.other', url: site.url });
  const region = { language: 'de', locale: 'DE', timeZone: 'Asia/Tokyo' };
  const { capabilities, phone } = await open('android', { app, appPackage: undefined, ...region });

  expect(capabilities.appPackage).toBe('com.example.other');
  expect(await phone.evaluate('[navigator.language, 1.5.toLocaleString(), new Date().getTimezoneOffset()]')).toEqual([
    'de-DE',
    '1,5',
    -540,
  ]);
});

for (const [platform, width, height] of [
  ['android', 1080, 2400],
  ['ios', 1170, 2532],
]) {
  test(`${platform} takes screenshots in pixels, and suffers the faults that a test injects`, async () => {
    const { send, source, click, phone } = await open(platform);
    const picture = async () => sharp(Buffer.from(await send('/screenshot'), 'base64'));
    expect(await (await picture()).metadata()).toMatchObject({ format: 'png', width, height });
    await phone.fail('tap', { isAfter: true });
    await expect(click('save')).rejects.toThrow('socket hang up');
    expect(await phone.evaluate('localStorage.note')).toBe('kept');
    expect((await phone.calls()).at(-1)).toMatchObject({ command: 'click', error: 'socket hang up' });

    await send('/orientation', { orientation: 'LANDSCAPE' });
    await phone.setScreenshots('black');
    expect(await (await picture()).metadata()).toMatchObject({ width: height, height: width });
    expect((await (await picture()).stats()).channels.map(({ max }) => max)).toEqual([0, 0, 0]);
    await phone.setScreenshots('fail');
    await expect(picture()).rejects.toThrow('unable to capture screen');

    await phone.killDeviceServer();
    await expect(source()).rejects.toThrow(/instrumentation process is not running|Could not proxy command/);
    await phone.loseSession();
    await expect(source()).rejects.toThrow('terminated or not started');
  });
}

test('serves an Appium that the product starts by itself', async () => {
  const [project, udid] = [test.info().outputPath(), phones.android[1].udid];
  linkDrivers(project);
  process.env.PHONE_RACK = phones.env.PHONE_RACK;
  const server = await AppiumServer.start(
    findInstallation(project, 'appium-uiautomator2-driver'),
    new AbortController().signal,
  );
  delete process.env.PHONE_RACK;
  try {
    const body = { capabilities: { alwaysMatch: { ...CAPABILITIES.android, 'appium:udid': udid } } };
    await server.endpoint.send({ method: 'POST', path: '/session', body, timeout: 60_000 });
  } finally {
    await server.stop();
  }

  expect((await phones.android[1].state()).front).toBe(ID);
});
