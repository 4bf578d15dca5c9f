import { secret } from 'playwright-mobile-agent';
import { expect, failureOf, test } from './harness.js';

const inPage = (device, expression) => device.driver.executeScript(`return (${expression})`, []);

const POSITION = `new Promise((end) => navigator.geolocation.getCurrentPosition(({ coords }) => end([coords.latitude, coords.longitude]), ({ code }) => end(code)))`;
const FETCH = `fetch('/').then(() => 'fetched', () => 'failed')`;
const PERMISSIONS = `Promise.all(['geolocation', 'clipboard-read'].map(async (name) => (await navigator.permissions.query({ name })).state))`;
const PASSKEYS = `<script>
  const challenge = new Uint8Array(16);
  const say = (asking) => asking.then(() => 'Known', ({ name }) => name).then((text) => (out.innerText = text));
  const register = () => say(navigator.credentials.create({ publicKey: {
    challenge, rp: { name: 'Shop' }, user: { id: challenge, name: 'ada', displayName: 'Ada' },
    pubKeyCredParams: [{ type: 'public-key', alg: -7 }],
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' } } }));
  const signIn = () => say(navigator.credentials.get({ publicKey: { challenge, userVerification: 'required' } }));
</script>
<button onclick="register()">Register</button><button onclick="out.innerText = 'Asking'; signIn()">Sign in</button><p id="out">Asking</p>`;

// WebAuthn refuses an IP address.
test.use({ baseURL: ({ site }, use) => use(site.url.replace('127.0.0.1', 'localhost')) });

test.describe.serial('with the app kept between tests', () => {
  test('the page sees each control, and then the test fails', async ({ device, open }) => {
    await open('<h1>Shop</h1>');
    await device.launch({ extras: { promo: 'a&b', count: 2 } });
    expect(await inPage(device, 'location.search')).toBe('?promo=a%26b&count=2');

    await device.setLocation({ latitude: 52.52, longitude: 13.405 });
    expect(await inPage(device, POSITION)).toEqual([52.52, 13.405]);

    await device.setClipboard(secret('Größe 4711 👕'));
    expect(await device.getClipboard()).toBe('Größe 4711 👕');

    await device.enrollBiometric();
    for (const isOffline of [true, false, true]) {
      await device.setOffline(isOffline);
      expect(await inPage(device, `Promise.all([navigator.onLine, ${FETCH}])`)).toEqual(
        isOffline ? [false, 'failed'] : [true, 'fetched'],
      );
    }

    await inPage(
      device,
      `window.seen = [], document.onvisibilitychange = () => seen.push(document.visibilityState), 0`,
    );
    await device.background(0.1);
    expect(await inPage(device, '[seen, navigator.onLine]')).toEqual([['hidden', 'visible'], false]);

    test.fail();
    throw new Error('On purpose');
  });

  test('the next test finds none of them', async ({ device }) => {
    expect(await inPage(device, `Promise.all([location.search, navigator.onLine, ${FETCH}, ${PERMISSIONS}])`)).toEqual([
      '',
      true,
      'fetched',
      ['prompt', 'prompt'],
    ]);
    expect(await device.getClipboard()).toBe('');
    expect(await inPage(device, 'PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable()')).toBe(false);
  });
});

test('a passkey waits for a finger, and takes only the right one', async ({ device, open }) => {
  await expect(device.biometric('match')).rejects.toThrow('Call device.enrollBiometric()');
  await device.enrollBiometric();
  await open(PASSKEYS);
  await device.tap({ button: 'Register' });
  await device.find({ text: 'Asking' });
  await device.biometric('match');
  await device.find({ text: 'Known' });

  for (const [result, text] of [
    ['fail', 'NotAllowedError'],
    ['match', 'Known'],
  ]) {
    await device.tap({ button: 'Sign in' });
    await device.biometric(result);
    await device.find({ text });
  }
  await expect(device.biometric('match')).rejects.toThrow('Have the app ask for it first');
});

test('a location does not overrule a permission that the test has denied', async ({ device }) => {
  await device.denyPermissions(['geolocation']);
  await device.setLocation({ latitude: 1, longitude: 2 });
  expect(await inPage(device, POSITION)).toBe(1);
  await device.reset('clear');
});

test('bad input is refused with what is allowed', async ({ device }) => {
  const refusals = [
    [device.background(-1), 'is -1, but must be a number of seconds from 0 to 3600'],
    [device.setOffline('yes'), 'must be true or false'],
    [
      device.setLocation({ latitude: 91, longitude: 0 }),
      'latitude is 91, but must be a number of degrees from -90 to 90',
    ],
    [device.biometric('mach'), 'Did you mean'],
    [device.setClipboard(5), 'must be text, or a secret()'],
    [device.openLink(undefined), 'The link is undefined, but must be text'],
    [device.grantPermissions('camera'), 'must be an array'],
    [device.launch({ extra: {} }), 'Did you mean'],
    [device.launch({ extras: { 'a b': 1 } }), 'letters, digits'],
    [device.launch({ args: [secret('tok-9f3a77')] }), 'Only an iOS app takes'],
  ].map(([call, message]) => [failureOf(call), message]);
  for (const [failure, message] of refusals) expect((await failure).message).toContain(message);
});

test.describe.serial('the variant', () => {
  for (const flowVariant of ['new-cart', undefined]) {
    test.describe(() => {
      test.use({ flowVariant });
      test(`is ${flowVariant} for the page's first script`, async ({ device, site }) => {
        expect(await inPage(device, 'String(window.flowVariant)')).toBe(String(flowVariant));
        site.html = '<script>document.title = window.flowVariant</script>';
        await device.reset('relaunch');
        expect(await inPage(device, '[document.title, location.search]')).toEqual([String(flowVariant), '']);
      });
    });
  }
});

test.describe.serial('the region', () => {
  const own = { locale: 'en-US', timezoneId: undefined };
  for (const region of [
    { locale: 'zh-Hant-TW', timezoneId: 'Asia/Taipei' },
    { locale: 'ar-EG', timezoneId: 'Africa/Cairo' },
    own,
  ]) {
    test.describe(() => {
      test.use(region);
      test(`is ${region.locale} for the page`, async ({ device }) => {
        const { locale, timezoneId = Intl.DateTimeFormat().resolvedOptions().timeZone } = region;
        const seen =
          '[navigator.language, (1234.5).toLocaleString(), Intl.DateTimeFormat().resolvedOptions().timeZone]';
        expect(await inPage(device, seen)).toEqual([locale, (1234.5).toLocaleString(locale), timezoneId]);
      });
    });
  }
});
