import { ConfigError } from '../../../core/errors.js';
import { quote } from '../../../core/text.js';

const PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' };
const ENTRY = /^(?<wildcard>\*\.)?(?<name>\[[\da-f:.]+\]|[^\s*/\\:@?#[\]]+)(?::(?<port>\d+))?$/i;

export interface Host {
  /** As a URL spells it: in lower case, and in Punycode. */
  name: string;
  /** It stands for the subdomains of `name`, and not for `name` itself. */
  isWildcard: boolean;
  /** Unset for the default port of each scheme. */
  port: string | undefined;
}

export function parseHost(entry: string): Host {
  const { wildcard, name = '', port } = ENTRY.exec(entry)?.groups ?? {};
  const url = name ? URL.parse(`http://${name}:${port ?? ''}`) : null;
  // "*.com" would be most of the web.
  if (!url || (wildcard && !/\.\p{L}/u.test(url.hostname)))
    throw new ConfigError(
      `${quote(entry)} is not a host. Write it with no scheme or path, as example.com, localhost:8025 or *.example.com.`,
    );
  return { name: url.hostname, isWildcard: Boolean(wildcard), port: port && String(Number(port)) };
}

/** Why nothing may be sent to this address. Undefined when it may. */
export function whyNotListed(address: string, hosts: Host[]): string | undefined {
  const url = URL.parse(address);
  const usual = url && PORTS[url.protocol];
  if (!url || !usual) return 'only a whole http or https address can be read';
  if (url.username || url.password) return 'an address cannot hold credentials';
  const isListed = hosts.some(
    ({ name, isWildcard, port = usual }) =>
      (url.port || usual) === port && (isWildcard ? url.hostname.endsWith(`.${name}`) : url.hostname === name),
  );
  return isListed ? undefined : `${url.host} is not one of the listed hosts`;
}
