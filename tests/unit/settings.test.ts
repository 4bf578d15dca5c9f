import path from 'node:path';
import { expect, test, type TestInfo } from '@playwright/test';
import { optionFixtures, type AgentOptions } from '../../dist/fixtures/options.js';
import { resolveSettings, type Inherited } from '../../dist/fixtures/settings.js';

const PROJECT = path.resolve('/project');
const DEFAULTS = Object.fromEntries(Object.entries(optionFixtures).map(([name, fixture]) => [name, fixture[0]]));
const DESKTOP = { viewport: { width: 1280, height: 720 }, locale: 'en-US', colorScheme: 'light', headless: true };

/** `use` holds this package's options and Playwright's together, as it does in a config. */
function settingsOf(use: object = {}, { tags = [] as string[], updateSnapshots = 'default', env = {} } = {}) {
  const testInfo = {
    tags,
    config: { configFile: path.join(PROJECT, 'playwright.config.ts'), updateSnapshots },
    project: { testDir: path.join(PROJECT, 'e2e'), outputDir: path.join(PROJECT, 'test-results') },
  };
  const inherited = { ...DESKTOP, baseURL: 'http://localhost:3000/shop/', ...use };
  const outer = process.env;
  process.env = env;
  try {
    return resolveSettings({ ...DEFAULTS, ...use } as AgentOptions, inherited as Inherited, testInfo as TestInfo);
  } finally {
    process.env = outer;
  }
}

test('a test may take 400 steps and one dollar, unless an option or, above that, a tag says otherwise', () => {
  expect(settingsOf().limits).toMatchObject({ steps: { value: 400 }, dollars: { value: 1 } });
  expect(settingsOf({ maxSteps: 5, budget: 0 }, { tags: ['@max-steps:7'] }).limits).toMatchObject({
    steps: { value: 7, setBy: 'the tag @max-steps:7' },
    dollars: { value: 0, setBy: 'the option budget' },
  });
});

test("Playwright's desktop defaults do not reach the phone, and what the user has set does", () => {
  expect(settingsOf().device().emulation).toEqual({});
  const own = { viewport: { width: 360, height: 640 }, locale: 'de-DE', colorScheme: 'dark', timezoneId: 'Asia/Tokyo' };
  expect(settingsOf(own).device().emulation).toEqual(own);
});

test('the app is baseURL, or mobileApp from there', () => {
  expect(settingsOf().device().app).toBe('http://localhost:3000/shop/');
  expect(settingsOf({ mobileApp: 'cart' }).device().app).toBe('http://localhost:3000/shop/cart');
});

test('an app that is missing, or is no URL, says what to set', () => {
  expect(() => settingsOf({ baseURL: undefined }).device()).toThrow('Set baseURL or mobileApp');
  expect(() => settingsOf({ baseURL: 'localhost:3000' }).device()).toThrow('must be a URL');
});

test("an app's file on the web asks for its platform", () => {
  expect(() => settingsOf({ mobileApp: 'build/shop.apk' }).device()).toThrow("Set platform: 'android'");
  expect(() => settingsOf({ mobileApp: 'build/Shop.ipa' }).device()).toThrow("Set platform: 'ios'");
  expect(settingsOf({ mobileApp: 'https://shop.app' }).device().app).toBe('https://shop.app/');
});

test("flows are kept in testDir, or in flowsDir from the config's folder", () => {
  expect(settingsOf().flows.book.flowsDir).toBe(path.join(PROJECT, 'e2e/flows'));
  expect(settingsOf({ flowsDir: 'recorded' }).flows.book.flowsDir).toBe(path.join(PROJECT, 'recorded'));
});

const MODES = [
  { env: {}, mode: 'auto' },
  { env: { CI: '1' }, mode: 'replay' },
  { env: { CI: 'false' }, mode: 'auto' },
  { env: { CI: '1' }, flows: 'auto', mode: 'auto' },
  { env: { AGENT_FLOWS: 'off' }, flows: 'replay', mode: 'off' },
  { env: { AGENT_FLOWS: '', CI: '1' }, mode: 'replay' },
];
for (const { env, flows, mode } of MODES) {
  test(`with ${JSON.stringify({ ...env, flows })} flows are '${mode}'`, () => {
    expect(settingsOf({ flows }, { env }).flows.mode).toBe(mode);
  });
}

test('an unknown AGENT_FLOWS is refused', () => {
  expect(() => settingsOf({}, { env: { AGENT_FLOWS: 'on' } })).toThrow('AGENT_FLOWS is "on", but must be one of');
});

test('without --update-snapshots only new flows are written', () => {
  const updateOf = (updateSnapshots: string) => settingsOf({}, { updateSnapshots }).flows.book.update;
  expect(['default', 'missing', 'changed', 'all', 'none'].map(updateOf)).toEqual([
    'new',
    'new',
    'changed',
    'all',
    'none',
  ]);
});

test('a bad option is named with its value and what it may be', () => {
  expect(() => settingsOf({ maxSteps: 0 })).toThrow('The option maxSteps is 0, but must be a whole number');
  expect(() => settingsOf({ model: { baseUrl: 'x' } })).toThrow('has no "baseUrl". Did you mean "baseURL"?');
});

test('a bad option that may hold a key is not quoted', () => {
  expect(() => settingsOf({ appium: 'ada:key@grid' })).toThrow(/^The option appium is not valid, but must be an http/);
});
