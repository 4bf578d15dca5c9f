import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import type { Device, Touchable } from '../../dist/bridge/device.js';
import { DeviceHost } from '../../dist/bridge/host.js';
import type { DeviceSettings } from '../../dist/core/settings.js';
import { buildScreen, type Role } from '../../dist/screen/screen.js';

export { expect };

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const HEAD = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">';

export interface Site {
  url: string;
  /** HTML by path. A page with no doctype gets one, and a phone's viewport. */
  pages: Map<string, string>;
}

export function settingsFor(app: string, overrides: Partial<DeviceSettings> = {}): DeviceSettings {
  // Whatever Chrome would like to fetch for itself, a test reaches loopback only.
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'];
  const capabilities = { 'goog:chromeOptions': { args } };
  return { platform: 'web', app, capabilities, headless: true, emulation: {}, projectDir: ROOT, ...overrides };
}

interface Fixtures {
  device: Device;
  /** Serves the HTML as the app's first page, with @ionic/core under /ionic/, and opens it with no data kept. */
  show: (html: string) => Promise<void>;
}

export const test = base.extend<Fixtures, { host: DeviceHost; site: Site }>({
  site: [
    async ({}, use) => {
      const pages = new Map([['/', '<h1>Start</h1>']]);
      const ionic = sirv(`${ROOT}node_modules/@ionic/core`, { dev: true });
      const server = createServer((request, response) => {
        const path = request.url?.split('?')[0] ?? '/';
        if (path.startsWith('/ionic/')) return ionic(Object.assign(request, { url: path.slice(6) }), response);
        const html = pages.get(path);
        response.writeHead(html === undefined ? 404 : 200, {
          'content-type': 'text/html; charset=utf-8',
          'cache-control': 'no-store',
        });
        response.end(html && /^\s*<!doctype/i.test(html) ? html : HEAD + (html ?? 'Not found'));
      });
      await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
      await use({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, pages });
      server.closeAllConnections();
      server.close();
    },
    { scope: 'worker' },
  ],
  host: [
    async ({}, use) => {
      const host = new DeviceHost();
      await use(host);
      await host.close();
    },
    { scope: 'worker' },
  ],
  device: async ({ host, site }, use) => use(await host.acquire(settingsFor(site.url))),
  show: async ({ device, site }, use) => {
    await use(async (html) => {
      site.pages.set('/', html);
      await device.reset('clear');
    });
  },
});

/** Waits for an element of that name which a finger can reach. */
export async function find(device: Device, name: string, role?: Role): Promise<Touchable> {
  let found: Touchable | undefined;
  const search = async () => {
    const { elements } = buildScreen(await device.look(2000));
    const element = elements.findLast((each) => each.point && each.name === name && (!role || each.role === role));
    return (found = element as Touchable | undefined);
  };
  await expect.poll(search, `"${name}" is on the screen`).toBeDefined();
  return found!;
}

/** The names on the screen, in reading order. */
export async function names(device: Device): Promise<string[]> {
  return buildScreen(await device.look(2000)).elements.flatMap(({ name }) => name || []);
}

export function inPage<T = unknown>(device: Device, expression: string): Promise<T> {
  return device.driver.executeScript(`return (${expression})`, []);
}
