import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Device } from '../../dist/bridge/device.js';
import { DeviceHost } from '../../dist/bridge/host.js';
import { viewOnly } from '../../dist/bridge/pool/view-only.js';
import type { DeviceSettings } from '../../dist/core/settings.js';
import type { ScreenSource } from '../../dist/screen/screen.js';
import { expect, settingsOf, test } from './pool-machine.js';

/** The capabilities that a server on loopback is asked for. It starts no session. */
async function asked(settings: Partial<DeviceSettings>): Promise<Record<string, unknown>> {
  let body: unknown;
  const server = createServer(async (request, response) => {
    body = await json(request);
    response.writeHead(500).end(JSON.stringify({ value: { error: 'session not created', message: 'Full' } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const appium = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await expect(new DeviceHost().acquire(settingsOf({ ...settings, appium }))).rejects.toThrow('said: Full');
  server.close().closeAllConnections();
  return (body as { capabilities: { alwaysMatch: Record<string, unknown> } }).capabilities.alwaysMatch;
}

test("a phone's own capabilities win over the option's, and those over the ports", async () => {
  const capabilities = { 'appium:systemPort': 8201, 'appium:language': 'de', 'appium:udid': 'other' };
  const devicePool = { pixel: { udid: 'a', capabilities: { 'appium:language': 'fr' } } };
  expect(await asked({ capabilities, devicePool })).toMatchObject({
    'appium:udid': 'a',
    'appium:systemPort': 8201,
    'appium:mjpegServerPort': expect.any(Number),
    'appium:language': 'fr',
  });
});

test("a cloud is sent none of this machine's paths or ports, for the web or for a phone of the pool", async () => {
  Object.assign(process.env, { CHROME_PATH: process.execPath, CHROMEDRIVER_PATH: process.execPath });
  const web = { platform: 'web', app: 'https://shop.test/' } as const;
  const capabilities = { 'sauce:options': {} };
  expect(JSON.stringify(await asked(web))).toContain(JSON.stringify(process.execPath));
  for (const settings of [web, { platform: 'ios', devicePool: { iphone: { udid: 'a' } } } as const])
    expect(JSON.stringify(await asked({ ...settings, capabilities }))).not.toMatch(
      /"(binary|appium:(executable|\w+Port|\w+Path))"/,
    );
});

test('a view-only phone offers no scrolling, and says that its screen is cut where there was more', async () => {
  const bounds = { x: 0, y: 0, width: 100, height: 100 };
  const look = (more: 'down'[]) => {
    const area = { role: 'area', name: '', bounds, scroll: { more } } as const;
    const source: ScreenSource = { size: bounds, nodes: [{ role: 'dialog', name: '', bounds, children: [area] }] };
    const device = { driver: { on() {} }, look: async () => source } as unknown as Device;
    return viewOnly(device, 'mine').look(0);
  };
  expect(await look(['down'])).toMatchObject({
    cut: expect.stringContaining('view-only'),
    nodes: [{ children: [{ scroll: { more: [] } }] }],
  });
  expect((await look([])).cut).toBeUndefined();
});
