import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod/v4';
import { shortHash } from '../../core/digest.js';
import { DeviceError } from '../../core/errors.js';
import type { Platform } from '../../core/settings.js';
import type { Capabilities } from '../appium/capabilities.js';
import { canListen } from '../appium/port.js';
import { readPoolFile, writePoolFile } from './folder.js';
import { Lease } from './lease.js';
import type { Phone } from './phones.js';

/** Below the ports that any system hands out at random, and clear of the drivers' defaults. */
const BLOCKS = { first: 21_000, size: 20, count: 300 };

const PORTS: Record<Platform, string[]> = {
  android: ['appium:systemPort', 'appium:mjpegServerPort', 'appium:chromedriverPort'],
  ios: ['appium:wdaLocalPort', 'appium:mjpegServerPort'],
  web: [],
};

const lastUse = z.object({ phone: z.string(), ports: z.array(z.number()) });

/** What keeps a phone's session apart from those of other phones on the same machine. */
export interface Ports {
  capabilities: Capabilities;
  lease?: Lease;
}

/** Leases a block of ports. The search starts from the phone's key, so a phone tends to keep its block. */
export async function leasePorts(phone: Phone, owner: string): Promise<Ports> {
  const names = phone.server.vendor ? [] : PORTS[phone.platform];
  if (!names.length) return { capabilities: {} };
  const start = parseInt(shortHash(phone.key).slice(0, 8), 16);
  for (let tried = 0; tried < BLOCKS.count; tried++) {
    const first = BLOCKS.first + ((start + tried) % BLOCKS.count) * BLOCKS.size;
    const lease = await Lease.claim([`ports ${first}`], owner);
    if (!lease) continue;
    const ports = await choose(phone, first, names.length).catch(() => []);
    const entries = names.map((name, at) => [name, ports[at]] as const);
    if (ports.length === names.length)
      return { lease, capabilities: { ...Object.fromEntries(entries), ...folders(phone) } };
    await lease.release();
  }
  throw new DeviceError(
    `No ports from ${BLOCKS.first} up are free for the phone. Stop what listens there, or run \`adb forward --remove-all\`.`,
  );
}

async function choose({ key, platform, server }: Phone, first: number, count: number): Promise<number[]> {
  const block = Array.from({ length: BLOCKS.size }, (_, at) => first + at);
  if (!server.isLocal) return block.slice(0, count);
  const note = `${first}.ports`;
  const last = await readPoolFile(note, lastUse);
  // WebDriverAgent goes on listening between sessions, and is used again if it is found on the same port.
  if (platform === 'ios' && last?.phone === key) return last.ports;
  // A session that was killed leaves its ports forwarded, and UiAutomator2 refuses one that is busy.
  const isFree = await Promise.all(block.map(canListen));
  const ports = block.filter((_, at) => isFree[at]).slice(0, count);
  if (ports.length === count) await writePoolFile(note, { phone: key, ports });
  return ports;
}

/** Two builds of WebDriverAgent cannot share a folder. Each phone keeps its own, and so is built for only once. */
function folders({ key, platform, server }: Phone): Capabilities {
  if (platform !== 'ios' || !server.isLocal) return {};
  const derivedData = path.join(homedir(), 'Library', 'Developer', 'Xcode', 'DerivedData');
  return { 'appium:derivedDataPath': path.join(derivedData, `playwright-mobile-agent-${shortHash(key)}`) };
}
