import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { knownAppId, resolveApp, type AppOptions } from '../../dist/fixtures/app.js';

function options(given: Partial<AppOptions>): AppOptions {
  const projectDir = test.info().outputPath();
  return { platform: 'android', baseURL: 'http://localhost:3000', projectDir, isRemote: false, ...given };
}
const appOf = (given: Partial<AppOptions>) => resolveApp(options(given));

test("an app's file is found from the config's folder, and one that is missing says where it was looked for", () => {
  const file = test.info().outputPath('shop.apk');
  expect(() => appOf({ mobileApp: 'shop.apk' })).toThrow(`is not at ${file}`);
  writeFileSync(file, '');
  expect(appOf({ mobileApp: 'shop.apk', appId: 'com.shop' })).toEqual({ app: file, appId: 'com.shop' });
});

test("a path on a remote server's disk is left to that server", () => {
  const mobileApp = path.resolve('/builds/shop.aab');
  expect(appOf({ mobileApp, isRemote: true }).app).toBe(mobileApp);
});

test("a URL and a grid's reference are passed on", () => {
  for (const mobileApp of ['https://ci.test/shop.apk', 'bs://c8dd', 'storage:filename=shop.apk', 'lt://APP1'])
    expect(appOf({ mobileApp })).toEqual({ app: mobileApp });
});

test('an id in either option is both the app and its id', () => {
  const installed = { app: 'com.example.shop', appId: 'com.example.shop' };
  expect(appOf({ mobileApp: 'com.example.shop' })).toEqual(installed);
  expect(appOf({ appId: 'com.example.shop' })).toEqual(installed);
  expect(() => appOf({ mobileApp: 'com.example.shop', appId: 'com.other' })).toThrow('Set only one');
});

test('an id that ends in .app is an id, unless there is such a bundle', () => {
  const given = options({ platform: 'ios', mobileApp: 'com.example.app' });
  expect(knownAppId(given)).toBe('com.example.app');
  mkdirSync(test.info().outputPath('com.example.app'));
  expect(resolveApp(given)).toEqual({ app: test.info().outputPath('com.example.app') });
});

test('baseURL is never a native app', () => {
  expect(() => appOf({})).toThrow("There is no app to test on 'android'");
});

test("the other platform's file, and what is no app, say what to set", () => {
  expect(() => appOf({ mobileApp: 'build/Shop.app/' })).toThrow("Set platform: 'ios'");
  expect(() => appOf({ platform: 'ios', mobileApp: 'shop.APK' })).toThrow("Set platform: 'android'");
  expect(() => appOf({ mobileApp: 'build/shop' })).toThrow('must be a file (.apk, .apks, .aab, .zip)');
});
