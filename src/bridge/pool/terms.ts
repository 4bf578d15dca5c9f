// What a session on one phone of the pool is asked for.
import { ConfigError } from '../../core/errors.js';
import type { DeviceSettings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { type Capabilities, mergeCapabilities } from '../appium/capabilities.js';
import { dialectOf } from '../dialects.js';
import { vendorCapabilities, withoutLocals } from '../grids/cloud.js';
import type { Label } from '../grids/vendors.js';
import type { Loan } from './loan.js';
import type { Phone } from './phones.js';

/** The user's capabilities are meant for the whole pool, and these would change a phone that is only to be viewed. */
const CHANGES =
  /^appium:(app|otherApps|uninstallOtherPackages|enforceAppInstall|(no|full)Reset|autoGrantPermissions|auto(Accept|Dismiss)Alerts|language|locale|orientation)$/;

/** The settings as a dialect sees them: those of this one phone. */
export function settingsOn({ name, server, capabilities, viewOnly }: Phone, shared: DeviceSettings): DeviceSettings {
  const settings = { ...shared, appium: server.address, capabilities, viewOnly: viewOnly || shared.viewOnly };
  if (!settings.viewOnly || settings.platform === 'web') return settings;
  if (settings.app && !settings.appId)
    throw new ConfigError(
      `The phone ${quote(name)} is view-only, so nothing is installed on it. Set appId to the app's id.`,
    );
  const harmless = Object.fromEntries(Object.entries(capabilities).filter(([key]) => !CHANGES.test(key)));
  return { ...settings, app: settings.appId ?? '', capabilities: harmless };
}

export async function capabilitiesOf(
  { phone, ports }: Loan,
  settings: DeviceSettings,
  label: Label,
): Promise<Capabilities> {
  const { vendor } = phone.server;
  const computed = await dialectOf(settings.platform).capabilities(settings);
  const ours = vendor
    ? mergeCapabilities(withoutLocals(computed), vendorCapabilities(vendor, settings, label))
    : { ...computed, ...ports };
  return mergeCapabilities(ours, settings.capabilities);
}
