import { isRecord } from '../../core/json.js';
import type { Platform } from '../../core/settings.js';
import { shorten } from '../../core/text.js';
import type { Capabilities } from '../appium/capabilities.js';
import type { Session } from '../appium/session.js';
import { type Label, optionsKeyIn, type Vendor, type TestOutcome } from './vendors.js';

const LONGEST_NAME = 255;
const MARK_TIMEOUT = 15_000;
/** Capabilities that name a port or a path of this machine. */
const LOCAL = /^appium:(\w+Port|executable|logPath|derivedDataPath)$/;

/** What the vendor is told besides what the user tells it. */
export function vendorCapabilities(
  vendor: Vendor,
  { platform, capabilities }: { platform: Platform; capabilities: Capabilities },
  { name, build }: Label,
): Capabilities {
  const label = { name: shorten(name, LONGEST_NAME), build: process.env[vendor.variables.build] || build };
  const options = { ...vendor.options, ...(platform !== 'web' && vendor.nativeOptions), ...vendor.label(label) };
  return { [optionsKeyIn(capabilities, vendor) ?? vendor.optionsKey]: options };
}

/** A cloud behind a tunnel has a loopback address, which a dialect takes for this machine. */
export function withoutLocals(computed: Capabilities): Capabilities {
  const kept = Object.fromEntries(Object.entries(computed).filter(([key]) => !LOCAL.test(key)));
  const chrome = kept['goog:chromeOptions'];
  return isRecord(chrome) ? { ...kept, 'goog:chromeOptions': { ...chrome, binary: undefined } } : kept;
}

/** The mark is for a dashboard, so a failure to make it is no failure of the test. */
export async function mark(session: Session, vendor: Vendor, outcome: TestOutcome): Promise<void> {
  await session.lastWord(vendor.mark(outcome), MARK_TIMEOUT).catch(() => {});
}
