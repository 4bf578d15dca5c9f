import { ConfigError } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import { isLoopback, parseAddress } from '../appium/address.js';
import type { Capabilities } from '../appium/capabilities.js';
import { type Credentials, credentialsIn } from '../appium/credentials.js';
import { optionsKeyIn, type Vendor, vendorAt, VENDORS } from './vendors.js';

/** Where a session is started. */
export interface Server {
  /** It may hold credentials. Undefined for the server that we start. */
  address?: string;
  origin?: string;
  vendor?: Vendor;
  /** It shares this machine's phones, ports and files. */
  isLocal: boolean;
}

/** A vendor is known by its host, or, behind a tunnel or a proxy, by its options among the capabilities. */
export function serverOf(address: string | undefined, capabilities: Capabilities): Server {
  if (address === undefined) return { isLocal: true };
  const { hostname, origin } = parseAddress(address);
  const vendor = vendorAt(hostname) ?? VENDORS.find((each) => optionsKeyIn(capabilities, each));
  return { address, origin, vendor, isLocal: !vendor && isLoopback(address) };
}

/** From the URL, the vendor's options, or the environment. The environment's go only to the vendor's own host. */
export function credentialsFor(
  { address, vendor }: Server,
  capabilities: Capabilities,
  env = process.env,
): Credentials | undefined {
  if (address === undefined) return undefined;
  const url = parseAddress(address);
  const given = credentialsIn(url) ?? (vendor && credentialsInOptions(capabilities, vendor));
  if (given || !vendor || vendorAt(url.hostname) !== vendor) return given;
  const { variables, title } = vendor;
  const [user, key] = [env[variables.user]?.trim(), env[variables.key]?.trim()];
  const source = `${variables.user} and ${variables.key}`;
  if (!user || !key)
    throw new ConfigError(
      `${title} needs credentials. Set ${source}, or put them in the \`appium\` option as https://user:key@host/path.`,
    );
  if (url.protocol !== 'https:')
    throw new ConfigError(`${source} are not sent over plain http. Start the \`appium\` option with https://.`);
  return { user, key, source };
}

function credentialsInOptions(capabilities: Capabilities, vendor: Vendor): Credentials | undefined {
  const options = capabilities[optionsKeyIn(capabilities, vendor) ?? vendor.optionsKey];
  if (!isRecord(options)) return undefined;
  const [user, key] = [options.userName ?? options.username ?? options.user, options.accessKey];
  if (typeof user !== 'string' || typeof key !== 'string') return undefined;
  return { user, key, source: `the capability ${vendor.optionsKey}` };
}
