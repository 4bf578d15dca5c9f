import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { FullConfig } from '@playwright/test/reporter';
import { isLoopback } from '../../bridge/appium/address.js';
import { shown } from '../../bridge/web/addresses.js';
import { ok, warning, type Finding } from './finding.js';

export type WebServer = Pick<NonNullable<FullConfig['webServer']>, 'url' | 'port'>;
type Exported = PlaywrightTestConfig & { default?: PlaywrightTestConfig };

/** A reporter is told of one `webServer` but not of a list, so that is read from the module that is loaded already. */
export async function webServersOf({ webServer, configFile }: FullConfig): Promise<WebServer[]> {
  if (webServer || !configFile) return webServer ? [webServer] : [];
  const required = createRequire(configFile).cache[configFile];
  const exported = (required?.exports ?? (await import(pathToFileURL(configFile).href))) as Exported;
  return [(exported.default ?? exported).webServer ?? []].flat();
}

/** Nothing needs to answer yet at an address that a run starts. */
export function startedByRun(topic: string, url: URL, servers: WebServer[]): Finding | undefined {
  return servers.some((server) => serves(server, url)) ? ok(topic, `${shown(url)}, which webServer starts`) : undefined;
}

/** One command may open more ports than the one that Playwright waits for. */
export function perhapsStarted(problem: Finding, url: URL, servers: WebServer[]): Finding {
  if (!servers.length || !isLoopback(url.href)) return problem;
  return warning(
    problem.topic,
    `${problem.text}\nwebServer names another address. If it starts this too, all is well.`,
  );
}

function serves({ port, url = `http://localhost:${port}` }: WebServer, wanted: URL): boolean {
  if (!URL.canParse(url)) return false;
  const served = new URL(url);
  return served.origin === wanted.origin || (isLoopback(url) && isLoopback(wanted.href) && served.port === wanted.port);
}
