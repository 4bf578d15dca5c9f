import { ConfigError } from '../../core/errors.js';

/** Whether a server, or the one that is started where there is no address, shares this machine's phones and files. */
export function isLoopback(address: string | undefined): boolean {
  if (address === undefined) return true;
  const hostname = URL.canParse(address) ? new URL(address).hostname : '';
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

export function parseAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && ['http:', 'https:'].includes(url.protocol)) return url;
  // The value is not quoted, because it may hold a key.
  throw new ConfigError('The `appium` option must be an http or https URL, such as http://127.0.0.1:4723.');
}
