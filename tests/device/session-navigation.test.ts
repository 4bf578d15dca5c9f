import sharp from 'sharp';
import { expect, find, inPage, names, test } from './phone.js';

const SAVE = `localStorage.a = sessionStorage.a = 1, document.cookie = 'a=1', onpagehide = () => localStorage.b = 1,
  new Promise((done) => indexedDB.open('a').onsuccess = (event) => done(event.target.result.close()))`;
const SAVED = `indexedDB.databases().then((all) =>
  [localStorage.length, sessionStorage.length, document.cookie.length, all.length].map(Boolean))`;
const PERMISSION = "navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state)";

test.beforeEach(({ site }) => void site.pages.set('/next', '<h1>Next</h1>'));

test('back goes to the page before, and never out of the app', async ({ device, show }) => {
  await show('<h1>First</h1>');
  await device.open('next');
  expect(await names(device)).toEqual(['Next']);
  await device.back();
  await device.back();
  expect(await names(device)).toEqual(['First']);
});

test('home hides the app, and launch brings it back as it was', async ({ device, show }) => {
  await show('<button onclick="this.textContent = `Tapped`">Tap</button>');
  await device.tap((await find(device, 'Tap')).point);
  await device.home();
  expect(await names(device)).toEqual([]);
  await device.launch();
  expect(await names(device)).toEqual(['Tapped']);
});

test('only web addresses are opened', async ({ device }) => {
  const addresses = [
    'javascript:void 0',
    ' JAVA\nSCRIPT:void 0',
    'file:///none',
    'chrome://version',
    'data:,a',
    'http://',
  ];
  for (const address of addresses) await expect(device.open(address)).rejects.toThrow('an http or https URL');
});

test('a look outlasts navigations in the middle of it', async ({ device, show, site }) => {
  const busy = '<p id="p"></p><script>setInterval(() => p.textContent = Math.random(), 5)</script>';
  site.pages.set('/hop', `${busy}<script>setTimeout(() => location = '/next', 200)</script>`);
  await show(`${busy}<button onclick="setTimeout(() => location = '/hop', 200)">Go</button>`);
  await inPage(device, 'document.querySelector("button").click()');
  await expect.poll(() => names(device)).toEqual(['Next']);
});

test('a new tab is followed, as a phone too, until it closes', async ({ device, show, site }) => {
  site.pages.set('/popup', '<button onclick="window.close()">Done</button>');
  await show(
    `<a href="/next" target="_blank">Tab</a> <button onclick="window.open('/popup', '', 'popup')">Popup</button>`,
  );
  await device.tap((await find(device, 'Tab')).point);
  await find(device, 'Next');
  expect((await device.look(0)).size).toEqual({ width: 390, height: 844 });
  await device.back();
  await device.tap((await find(device, 'Popup')).point);
  await device.tap((await find(device, 'Done')).point);
  await find(device, 'Tab');
});

test('clearing forgets the data of every site, history, permissions and tabs', async ({ device, show, site }) => {
  const otherSite = site.url.replace('127.0.0.1', 'localhost');
  await show('<a href="/next" target="_blank">Tab</a>');
  for (const address of [otherSite, site.url]) {
    await device.open(address);
    await inPage(device, SAVE);
  }
  await device.setPermissions(['geolocation'], 'granted');
  expect(await inPage(device, PERMISSION)).toBe('granted');
  await device.tap((await find(device, 'Tab')).point);

  await device.reset('clear');
  expect(await device.driver.getWindowHandles()).toHaveLength(1);
  expect(await inPage(device, 'history.length')).toBe(1);
  expect(await inPage(device, PERMISSION)).toBe('prompt');
  expect(await inPage(device, SAVED)).toEqual([false, false, false, false]);
  await device.open(otherSite);
  expect(await inPage(device, SAVED)).toEqual([false, false, false, false]);
});

test("'none' leaves a running app alone, and 'relaunch' loads it anew with its data", async ({ device, show }) => {
  await show('<h1>First</h1>');
  await device.open('/next');
  await inPage(device, SAVE);
  await device.reset('none');
  expect(await names(device)).toEqual(['Next']);
  await device.reset('relaunch');
  expect(await names(device)).toEqual(['First']);
  expect(await inPage(device, SAVED)).toEqual([true, true, true, true]);
});

test('an unknown permission is named', async ({ device }) => {
  await expect(device.setPermissions(['telepathy'], 'granted')).rejects.toThrow('no permission "telepathy"');
});

test('the device stays turned across pages, until a reset', async ({ device, show }) => {
  await show('<h1>First</h1>');
  await device.setOrientation('landscape');
  await device.open('/next');
  expect((await device.look(2000)).size).toEqual({ width: 844, height: 390 });
  await device.reset('relaunch');
  expect((await device.look(2000)).size).toEqual({ width: 390, height: 844 });
});

test('native dialogs are seen, and answered by a tap', async ({ device, show }) => {
  await show(
    `<button onclick="answers = [alert('Saved <1>'), confirm('Sure?'), prompt('Name?', 'Ada')].slice(1)">Ask</button>`,
  );
  await device.tap((await find(device, 'Ask')).point);
  await expect.poll(() => names(device)).toEqual(['Saved <1>', 'OK']);
  expect(await sharp(await device.screenshot()).metadata()).toMatchObject({ format: 'jpeg', width: 390 });
  await device.tap((await find(device, 'OK')).point);
  await expect.poll(() => names(device)).toEqual(['Sure?', 'Cancel', 'OK']);
  await device.tap((await find(device, 'Cancel')).point);
  const field = await find(device, 'Name?', 'field');
  expect(field.value).toBe('Ada');
  await device.type(field, 'Grace 💰');
  await device.tap((await find(device, 'OK')).point);
  expect(await inPage(device, 'answers')).toEqual([false, 'Grace 💰']);
});

test('a dialog that opens with the app is kept, and one left open does not stop a reset', async ({ device, show }) => {
  await show('<script>alert("Welcome"); alert("Again")</script>');
  expect(await names(device)).toEqual(['Welcome', 'OK']);
  await show('<h1>Calm</h1>');
  expect(await names(device)).toEqual(['Calm']);
});
