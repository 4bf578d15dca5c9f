import { once } from 'node:events';
import { createServer } from 'node:net';
import path from 'node:path';
import { Loan } from '../../dist/bridge/pool/loan.js';
import { phonesFor } from '../../dist/bridge/pool/phones.js';
import { parseOptions } from '../../dist/core/options.js';
import type { DeviceSettings } from '../../dist/core/settings.js';
import { optionsSchema } from '../../dist/fixtures/options.js';
import { writeAdb, writeXcrun } from '../doubles/phone-tools.js';
import { expect, settingsOf, test } from './pool-machine.js';

test.skip(process.platform === 'win32', 'The doubles of adb and xcrun are shell scripts.');

const EMULATOR = 'emulator-5554          device product:sdk_gphone64 model:Pixel_8 device:emu64x transport_id:1';
const FAULTY = ['emulator-5556          offline transport_id:2', 'R58M12ABC   unauthorized usb:1-1 transport_id:3'];
const LOOPBACK = 'http://127.0.0.1:4723';

const namesOf = async (given?: Partial<DeviceSettings>) => (await phonesFor(settingsOf(given))).map(({ name }) => name);
const borrow = async (given: Partial<DeviceSettings>, patience = 0) =>
  Loan.take(await phonesFor(settingsOf(given)), {
    name: 'ada',
    patience,
    signal: new AbortController().signal,
    onWait() {},
  });

for (const variable of ['ANDROID_HOME', 'ANDROID_SDK_ROOT', 'PATH']) {
  test(`the adb of ${variable} gives the phones that are ready`, async ({ machine }) => {
    writeAdb(machine, [EMULATOR, ...FAULTY, 'adb-1A (2)._adb-tls-connect._tcp device model:Pixel_6']);
    process.env[variable] = variable === 'PATH' ? path.join(machine, 'platform-tools') : machine;
    expect(await namesOf()).toEqual(['emulator-5554', 'adb-1A (2)._adb-tls-connect._tcp']);
    expect(await namesOf({ deviceName: 'Pixel 8' })).toEqual(['emulator-5554']);
  });
}

test('with no phone ready, each one is named with what it lacks', async ({ machine }) => {
  await expect(namesOf()).rejects.toThrow('adb is not in ANDROID_HOME');
  writeAdb((process.env.ANDROID_HOME = machine), FAULTY);
  await expect(namesOf()).rejects.toThrow(/emulator-5556 is offline.*R58M12ABC is unauthorized.*Start an emulator/s);
});

test('booted iPhones are found, and watches are not', async ({ machine }) => {
  const watch = { 'watchOS-11-2': [{ udid: 'W', name: 'Apple Watch' }] };
  writeXcrun(machine, { ...watch, 'iOS-18-2': [{ udid: 'A', name: 'iPhone 16' }] });
  expect(await namesOf({ platform: 'ios' })).toEqual(['A']);
  writeXcrun(machine, watch);
  await expect(namesOf({ platform: 'ios' })).rejects.toThrow('xcrun simctl boot');
});

test("a server on loopback has this machine's phones, or its own choice where there is no adb", async ({ machine }) => {
  expect(await phonesFor(settingsOf({ appium: LOOPBACK }))).toMatchObject([{ udid: undefined, needsLease: true }]);
  writeAdb((process.env.ANDROID_HOME = machine), [EMULATOR]);
  expect(await namesOf({ appium: LOOPBACK })).toEqual(['emulator-5554']);
});

test("a remote server gets none of this machine's phones, and no lease or ports", async ({ machine }) => {
  writeAdb((process.env.ANDROID_HOME = machine), [EMULATOR]);
  const loan = await borrow({ appium: 'http://grid.test/wd/hub' });
  expect([loan.phone.capabilities, loan.ports, loan.isLeased]).toEqual([{}, {}, false]);
});

test('capabilities that name a phone, or one to boot, need no discovery', async () => {
  expect(await namesOf({ capabilities: { 'appium:udid': 'R58M' } })).toEqual(['R58M']);
  expect(await namesOf({ capabilities: { 'appium:avd': 'Pixel_8' } })).toEqual(['Pixel_8']);
});

test('a phone of the pool that is not connected is passed over', async ({ machine }) => {
  writeAdb((process.env.ANDROID_HOME = machine), [EMULATOR]);
  const devicePool = { away: { udid: 'R58M' }, here: { udid: 'emulator-5554' } };
  expect(await namesOf({ devicePool })).toEqual(['here']);
  await expect(namesOf({ devicePool, deviceName: 'away' })).rejects.toThrow('R58M is not connected');
});

test('one pool serves two platforms, and leaves the web alone', async () => {
  const devicePool = { pixel: { udid: 'a', platform: 'android' }, iphone: { udid: 'b', platform: 'ios' } } as const;
  expect(await namesOf({ devicePool, platform: 'ios' })).toEqual(['iphone']);
  expect(await phonesFor(settingsOf({ devicePool, platform: 'web' }))).toMatchObject([{ needsLease: false }]);
  await expect(namesOf({ devicePool: { iphone: devicePool.iphone } })).rejects.toThrow("no phone for 'android'");
});

test('a view-only phone goes only to those who ask for it, or can have no other', async () => {
  const devicePool = { mine: { udid: 'a', viewOnly: true }, pixel: { udid: 'b' } };
  expect(await namesOf({ devicePool })).toEqual(['pixel']);
  expect(await namesOf({ devicePool, deviceName: 'mine' })).toEqual(['mine']);
  expect(await namesOf({ devicePool: { mine: devicePool.mine } })).toEqual(['mine']);
});

test('a name that is not in the pool, and two names for one phone, are refused', async () => {
  const devicePool = { pixel: { udid: 'a' } };
  await expect(namesOf({ devicePool, deviceName: 'pixl' })).rejects.toThrow('Did you mean "pixel"?');
  await expect(namesOf({ devicePool: { a: {}, b: {} } })).rejects.toThrow('"a" and "b" would be the same phone');
});

test('a bad pool is explained, and never quoted', () => {
  const parse = (devicePool: unknown) => () =>
    parseOptions(optionsSchema.pick({ devicePool: true }), { devicePool }, 'The options');
  expect(parse({ pixel: { uuid: 'a' } })).toThrow('devicePool.pixel has no "uuid". Did you mean "udid"?');
  expect(parse({ pixel: 'https://ada:key@grid' })).toThrow(/^The option devicePool.pixel is not valid, but must be an/);
  for (const pool of [{}, ['emulator-5554']]) expect(parse(pool)).toThrow('an object with a phone or more by name');
});

test('one phone is one lease under any name, and the wait for it has a bound', async () => {
  const loan = await borrow({ devicePool: { pixel: { udid: 'a' } } });
  await expect(borrow({ appium: LOOPBACK, devicePool: { other: { udid: 'a' } } }, 1)).rejects.toThrow(
    `No phone came free in 0.001 s: other is held by ada, process ${process.pid}.`,
  );
  await loan.end();
});

test('a pool on the web lends each named session to one worker', async () => {
  const given = { platform: 'web', devicePool: { ada: {}, bob: {} } } as const;
  const loans = [await borrow(given), await borrow(given)];
  expect(loans.map(({ phone }) => phone.name)).toEqual(['ada', 'bob']);
  await expect(borrow(given, 1)).rejects.toThrow('No phone came free');
  await Promise.all(loans.map((loan) => loan.end()));
});

test('no two of many phones share a port', async () => {
  const devicePool = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`p${at}`, { udid: `u${at}` }]));
  const loans: Loan[] = [];
  for (const deviceName of Object.keys(devicePool)) loans.push(await borrow({ devicePool, deviceName }));
  expect(new Set(loans.flatMap(({ ports }) => Object.values(ports))).size).toBe(180);
  await Promise.all(loans.map((loan) => loan.end()));
});

test("Android moves off a port that is left busy, and iOS keeps WebDriverAgent's port and folder", async () => {
  const twice = async (platform: 'android' | 'ios', name: string) => {
    const given = { platform, devicePool: { phone: { udid: `${platform}-${process.pid}` } } };
    const first = await borrow(given);
    await first.end();
    const left = createServer().listen(first.ports[name] as number, '127.0.0.1');
    await once(left, 'listening');
    const second = await borrow(given);
    await second.end();
    left.close();
    return [first.ports, second.ports] as const;
  };
  const [before, after] = await twice('android', 'appium:systemPort');
  expect(Object.values(after)).not.toContain(before['appium:systemPort']);
  const [first, second] = await twice('ios', 'appium:wdaLocalPort');
  expect(second).toEqual({ ...first, 'appium:derivedDataPath': expect.stringContaining('DerivedData') });
  expect(second['appium:derivedDataPath']).toBe(first['appium:derivedDataPath']);
});
