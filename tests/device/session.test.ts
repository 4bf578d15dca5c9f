import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { sparePort } from '../../dist/bridge/appium/port.js';
import { findInstallation } from '../../dist/bridge/appium/installation.js';
import { DeviceHost } from '../../dist/bridge/host.js';
import { web } from '../../dist/bridge/web/dialect.js';
import { ConfigError, DeviceError } from '../../dist/core/errors.js';
import type { DeviceSettings } from '../../dist/core/settings.js';
import { expect, inPage, names, ROOT, settingsFor, test as base } from './phone.js';

type Handler = (request: IncomingMessage, response: ServerResponse) => void;

const test = base.extend<{
  /** A host of the test's own, so that a failed start does not cost the other tests their device. */
  own: DeviceHost;
  failure: (overrides: Partial<DeviceSettings>) => Promise<Error>;
  /** Serves on loopback, and gives its host and port. */
  serve: (handler: Handler) => Promise<string>;
}>({
  own: async ({}, use) => {
    const [host, env] = [new DeviceHost(), process.env];
    process.env = { ...env };
    await use(host);
    await host.close();
    process.env = env;
  },
  failure: ({ own, site }, use) =>
    use((overrides) =>
      own.acquire(settingsFor(site.url, overrides)).then(
        () => new Error('The device started'),
        (error: Error) => error,
      ),
    ),
  serve: async ({}, use) => {
    const server = createServer();
    await use(async (handler) => {
      await new Promise<void>((resolve) => server.on('request', handler).listen(0, '127.0.0.1', resolve));
      return `127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    server.closeAllConnections();
    server.close();
  },
});

/** A project whose own copy of Appium is this script. */
function projectWithAppium(script: string): string {
  const folder = test.info().outputPath('node_modules/appium');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'package.json'), '{}');
  writeFileSync(path.join(folder, 'index.js'), script);
  return test.info().outputPath();
}

test('a session is kept while it lives, and a dead one is replaced', async ({ host, device, site }) => {
  expect(await host.acquire(settingsFor(site.url))).toBe(device);
  await device.driver.closeWindow().catch(() => {});
  await expect(device.look(0)).rejects.toThrow(DeviceError);
  const next = await host.acquire(settingsFor(site.url));
  site.pages.set('/', '<h1>Alive</h1>');
  await next.reset('none');
  expect(await names(next)).toEqual(['Alive']);
});

test('other settings get a phone of their own, which says so when its app is down', async ({ host, site }) => {
  const emulation = {
    viewport: { width: 360, height: 640 },
    locale: 'de-DE',
    timezoneId: 'Asia/Tokyo',
    colorScheme: 'dark',
    geolocation: { latitude: 48, longitude: 11 },
  } as const;
  const down = `http://127.0.0.1:${await sparePort()}/`;
  const device = await host.acquire(settingsFor(down, { emulation }));
  await expect(device.reset('clear')).rejects.toThrow(/does not answer \(net::ERR_CONNECTION_REFUSED.*webServer/s);

  await device.open(site.url);
  const seen = await inPage(
    device,
    `new Promise((resolve, reject) => navigator.geolocation.getCurrentPosition(resolve, reject)).then(({ coords }) => [
      innerWidth, innerHeight, /Android.*Mobile/.test(navigator.userAgent), matchMedia('(pointer: coarse)').matches,
      navigator.language, (1.5).toLocaleString(), new Date(0).getHours(),
      matchMedia('(prefers-color-scheme: dark)').matches, coords.latitude])`,
  );
  expect(seen).toEqual([360, 640, true, true, 'de-DE', '1,5', 9, true, 48]);
});

test('a chromedriver for another version of Chrome gets the command for the right one', () => {
  const reason =
    'session not created: This version of ChromeDriver only supports Chrome version 114\n' +
    'Current browser version is 156.0.8078.159 with binary path /usr/bin/chromium';
  expect(web.advise(reason)).toContain('install chromedriver@156.0.8078.159');
});

test('no chromedriver, and no download, says how to get one', async ({ failure }) => {
  const executableDir = test.info().outputPath();
  const capabilities = {
    'appium:executable': undefined,
    'appium:executableDir': executableDir,
    'appium:autodownloadEnabled': false,
  };
  // The folder has no package.json, and the driver is found all the same.
  const error = await failure({ capabilities, projectDir: executableDir });
  expect(error).toBeInstanceOf(DeviceError);
  expect(error.message).toMatch(/No chromedriver was found.*CHROMEDRIVER_PATH/);
});

test('what is missing on this machine is named before anything starts', async ({ failure }) => {
  expect(() => findInstallation(ROOT, 'appium-none-driver')).toThrow('npm install --save-dev appium-none-driver');
  if (process.platform === 'linux') {
    Object.assign(process.env, { DISPLAY: '', WAYLAND_DISPLAY: '' });
    expect((await failure({ headless: false })).message).toContain('Run without --headed');
  }
  process.env.CHROME_PATH = '/no/chrome';
  expect((await failure({})).message).toContain('CHROME_PATH is "/no/chrome"');
});

test('a wrong platform, app or server address is a ConfigError', async ({ failure }) => {
  for (const [overrides, message] of [
    [{ app: 'shop.apk' }, 'it is "shop.apk"'],
    [{ appium: 'ada:hunter2@localhost' }, 'must be an http or https URL'],
  ] as const) {
    const error = await failure(overrides);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toContain(message);
  }
});

test("the project's own Appium is used, and its last words are quoted when it fails", async ({ failure }) => {
  const projectDir = projectWithAppium('console.error("Out of cheese"); process.exit(1)');
  expect((await failure({ projectDir })).message).toMatch(/Appium stopped as it was starting.*Out of cheese/s);
});

test('closing does not wait for a server that is still starting, and ends it', async ({ own, failure }) => {
  const pidFile = test.info().outputPath('pid');
  const script = `require('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid))`;
  const failing = failure({ projectDir: projectWithAppium(`${script}; setInterval(() => {}, 1000)`) });
  await expect.poll(() => existsSync(pidFile)).toBe(true);
  await own.close();
  expect((await failing).message).toContain('closed while it was starting');
  const pid = Number(readFileSync(pidFile, 'utf8'));
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test('an unreachable server is named without its credentials', async ({ failure }) => {
  const address = `127.0.0.1:${await sparePort()}/wd/hub`;
  const error = await failure({ appium: `http://ada:hunter2@${address}` });
  expect(error.message).toContain(`Cannot reach the Appium server at http://${address}`);
  expect(error.stack).not.toContain('hunter2');
});

test('a grid gets its path, the credentials and the merged capabilities', async ({ failure, serve }) => {
  let heard = { url: '', authorization: '', body: '' };
  const address = await serve(async (request, response) => {
    const body = (await request.toArray()).join('');
    heard = { url: request.url!, authorization: request.headers.authorization!, body };
    response.writeHead(401).end();
  });
  const capabilities = { acceptInsecureCerts: true, 'goog:chromeOptions': { args: ['--mute-audio'] } };
  const error = await failure({ appium: `http://ada:p%40ss@${address}/wd/hub/`, capabilities });
  expect(error.message).toContain('Check the credentials');
  expect(heard).toMatchObject({ url: '/wd/hub/session', authorization: `Basic ${btoa('ada:p@ss')}` });
  expect(JSON.parse(heard.body).capabilities.alwaysMatch).toMatchObject({
    acceptInsecureCerts: true,
    'appium:newCommandTimeout': 0,
    'goog:chromeOptions': { args: expect.arrayContaining(['--headless=new', '--mute-audio']), mobileEmulation: {} },
  });
});

test('a session that a grid starts after the host has closed is ended', async ({ own, failure, serve }) => {
  const calls: [string, ServerResponse][] = [];
  const address = await serve((request, response) => calls.push([`${request.method} ${request.url}`, response]));
  const failing = failure({ appium: `http://${address}` });
  await expect.poll(() => calls.length).toBe(1);
  await own.close();
  expect(await failing).toBeInstanceOf(DeviceError);
  calls[0]![1].end(JSON.stringify({ value: { sessionId: 'late', capabilities: {} } }));
  await expect.poll(() => calls[1]?.[0]).toBe('DELETE /session/late');
});
