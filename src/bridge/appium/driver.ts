import { inspect } from 'node:util';
import type { Browser } from 'webdriverio';
import { passGate } from '../page-objects/requests.js';
import type { Capabilities } from './capabilities.js';
import type { Endpoint } from './endpoint.js';

/** WebdriverIO takes about a second to load, which is free while a server starts. */
export function preloadDriver(): void {
  // Loading blocks this thread, so the server is given the moment that it needs to be spawned.
  setTimeout(() => import('webdriverio').catch(() => {}), 20);
}

export async function attachDriver(
  endpoint: Endpoint,
  sessionId: string,
  capabilities: Capabilities,
): Promise<Browser> {
  const { attach } = await import('webdriverio');
  const { url, censor } = endpoint;
  const secure = url.protocol === 'https:';
  const options = {
    protocol: secure ? 'https' : 'http',
    hostname: url.hostname,
    port: Number(url.port || (secure ? 443 : 80)),
    path: url.pathname,
    logLevel: 'silent',
    // A retry could send a tap twice.
    connectionRetryCount: 0,
    // WebdriverIO's own defaults, which it leaves out of a session that it only attaches to.
    waitforTimeout: 5000,
    waitforInterval: 100,
    connectionRetryTimeout: 120_000,
    // As plain `headers`, the credentials would show wherever the driver is printed.
    transformRequest: (request: RequestInit) => {
      passGate(request);
      const headers = new Headers(request.headers);
      for (const [name, value] of Object.entries(endpoint.headers)) headers.set(name, value);
      // WebdriverIO's errors carry their request, and a test may print one.
      return { ...request, headers: Object.assign(headers, { [inspect.custom]: () => 'Headers' }) };
    },
    transformResponse: <Response extends { statusCode: number; body?: unknown }>(response: Response) =>
      response.statusCode < 300 ? response : { ...response, body: censor.hide(response.body) },
  } as const;
  // WebdriverIO goes by the platform's name, which is also the password of Android's debug keystore.
  const shown = { ...censor.hide(capabilities), platformName: capabilities.platformName as string | undefined };
  return attach({ sessionId, capabilities: shown, ...options, options });
}
