import { ConfigError, DeviceError } from '../../core/errors.js';

export function appUrl(app: string): URL {
  const url = webUrl(app);
  if (url) return url;
  throw new ConfigError(
    `On platform 'web' the app is an http or https URL, but it is "${app}". ` +
      'Set `baseURL` or `mobileApp` to one such as http://localhost:3000.',
  );
}

/** An address may come from a model that read it on the screen, so it must not run script or reach this machine's files. */
export function linkUrl(address: string, app: URL): URL {
  const url = webUrl(address, app);
  if (url) return url;
  throw new DeviceError(`Cannot open "${address}". On the web a link is an http or https URL, or a path in the app.`);
}

export function appIsSilent(app: URL, why: string): DeviceError {
  return new DeviceError(
    `The app at ${shown(app)} does not answer (${why}).\n\n` +
      "Start it, for instance with `webServer` in Playwright's config, or correct `baseURL` or `mobileApp`.",
  );
}

/** Without the parts that may hold a password or a token. */
export function shown({ origin, pathname }: URL): string {
  return origin + pathname;
}

function webUrl(address: string, base?: URL): URL | undefined {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  return url && ['http:', 'https:'].includes(url.protocol) ? url : undefined;
}
