import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { Censor } from '../../dist/bridge/appium/credentials.js';
import { Endpoint } from '../../dist/bridge/appium/endpoint.js';
import { Session } from '../../dist/bridge/appium/session.js';
import { credentialsFor, serverOf } from '../../dist/bridge/grids/server.js';
import { expectReachableApp } from '../../dist/bridge/grids/uploads.js';
import { webCapabilities } from '../../dist/bridge/web/capabilities.js';
import { settingsOf } from './pool-machine.js';

const BROWSERSTACK = 'https://hub-cloud.browserstack.com/wd/hub';
const HOSTS = [
  [BROWSERSTACK, 'BrowserStack', 'BROWSERSTACK'],
  ['https://ondemand.eu-central-1.saucelabs.com/wd/hub', 'Sauce Labs', 'SAUCE'],
  ['https://mobile-hub.lambdatest.com/wd/hub', 'LambdaTest', 'LT'],
] as const;
const ENV = Object.fromEntries(
  HOSTS.flatMap(([, , prefix]) => [
    [`${prefix}_USERNAME`, `${prefix} user`],
    [`${prefix}_ACCESS_KEY`, `${prefix} key`],
  ]),
);

const credentialsOf = (address: string, capabilities = {}, env = ENV) =>
  credentialsFor(serverOf(address, capabilities), capabilities, env);

for (const [address, title, prefix] of HOSTS) {
  test(`${title} is known by its host, and gets its own credentials from the environment`, () => {
    expect(serverOf(address, {})).toMatchObject({ vendor: { title }, isLocal: false });
    expect(credentialsOf(address)).toMatchObject({ user: `${prefix} user`, key: `${prefix} key` });
    expect(() => credentialsOf(address, {}, {})).toThrow(`Set ${prefix}_USERNAME and ${prefix}_ACCESS_KEY`);
  });
}

test("the environment's credentials go to no other host, and never over plain http", () => {
  for (const host of [
    'notbrowserstack.com',
    'browserstack.com.example.test',
    'proxy.test/browserstack.com',
    'localhost',
  ])
    expect(credentialsOf(`https://${host}`, { 'bstack:options': {} })).toBeUndefined();
  expect(() => credentialsOf(BROWSERSTACK.replace('https', 'http'))).toThrow('not sent over plain http');
});

test("credentials in the URL, then those in the vendor's options, come before the environment's", () => {
  const options = { 'bstack:options': { userName: 'bob', accessKey: 'k2' } };
  expect(credentialsOf(BROWSERSTACK.replace('//', '//ada:k%401@'), options)).toMatchObject({ user: 'ada', key: 'k@1' });
  expect(credentialsOf(BROWSERSTACK, options)).toMatchObject({ user: 'bob', key: 'k2' });
});

test('behind a tunnel a vendor is known by its options', () => {
  expect(serverOf('http://localhost:4445', { 'lt:options': {} })).toMatchObject({
    vendor: { title: 'LambdaTest' },
    isLocal: false,
  });
  expect(serverOf('http://localhost:4445', {}).isLocal).toBe(true);
});

test('credentials are hidden in every form, and words that only contain a name are not', () => {
  const censor = new Censor({ user: 'examplecorp', key: 'p@ss/word1', source: '' }, { x: { accessKey: 'other-key' } });
  const said = `examplecorp:p@ss/word1 p%40ss%2Fword1 ${btoa('examplecorp:p@ss/word1')} other-key com.examplecorp.shop`;
  expect(censor.hide({ said: [said] }).said).toEqual([
    '[hidden]:[hidden] [hidden] [hidden] [hidden] com.examplecorp.shop',
  ]);
});

test("this machine's file cannot be a remote server's app, and the error says how to upload it", () => {
  const check = (app: string, address: string) => () => expectReachableApp(settingsOf({ app }), serverOf(address, {}));
  const here = fileURLToPath(import.meta.url);
  expect(check(here, BROWSERSTACK)).toThrow(
    `curl -u "$BROWSERSTACK_USERNAME:$BROWSERSTACK_ACCESS_KEY" -F "file=@${here}"`,
  );
  expect(check(here, 'http://ada:key@grid.test')).toThrow(/^The server at http:\/\/grid.test cannot read.*Upload it/);
  expect(check(path.resolve('/on/the/server.apk'), 'http://grid.test')).not.toThrow();
  expect(check(here, 'http://localhost:4723')).not.toThrow();
});

async function startSession(answer: RequestListener): Promise<Session> {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = new Endpoint(`http://ada:the-secret-key@127.0.0.1:${(server.address() as AddressInfo).port}`);
  return Session.start(endpoint, {}, new AbortController().signal).finally(() => server.close().closeAllConnections());
}

const REFUSALS = {
  'plain text': [400, 'Misconfigured: the-secret-key'],
  'a status of 200': [200, JSON.stringify({ status: 13, value: { message: 'Misconfigured: the-secret-key' } })],
} as const;
for (const [form, [status, body]] of Object.entries(REFUSALS)) {
  test(`a session that is refused with ${form} gives the reason, without the key`, async () => {
    await expect(startSession((_, response) => response.writeHead(status).end(body))).rejects.toThrow(
      'Misconfigured: [hidden]',
    );
  });
}

test("a session may queue for longer than fetch's own limit", async () => {
  const outer = getGlobalDispatcher();
  // The limit is five minutes by default, and is checked about once a second.
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  const created = JSON.stringify({ value: { sessionId: 'queued', capabilities: { platformName: 'Android' } } });
  const queue: RequestListener = ({ url }, response) =>
    void setTimeout(() => response.end(created), url === '/session' ? 2500 : 0);
  const session = await startSession(queue).finally(() => setGlobalDispatcher(outer));
  expect(session.id).toBe('queued');
});

test("a server at any loopback address is given this machine's Chrome, and one elsewhere is not", async () => {
  const capabilities = { 'goog:chromeOptions': { binary: '/opt/chrome' } };
  const chromeAt = async (appium: string) =>
    (await webCapabilities(settingsOf({ platform: 'web', appium, capabilities })))['goog:chromeOptions'];

  expect(await chromeAt('http://0.0.0.0:4723')).toMatchObject({ binary: '/opt/chrome' });
  expect(await chromeAt('http://grid.example:4723')).toMatchObject({ binary: undefined });
});
