// Reads the connected phone as it is, with the options of the user's config.
import { DeviceHost } from '../bridge/host.js';
import { ConfigError } from '../core/errors.js';
import { parseOptions } from '../core/options.js';
import type { MaskRules } from '../core/privacy.js';
import type { DeviceSettings } from '../core/settings.js';
import { quote } from '../core/text.js';
import { optionsSchema } from '../fixtures/options.js';
import { ScreenMask } from '../screen/mask.js';
import type { ScreenSource } from '../screen/screen.js';
import { unpackOptions } from './carried.js';
import { configAt } from './config-file.js';
import { loadConfig, type Project, type SuiteOptions } from './suite.js';

export interface PhoneOptions extends SuiteOptions {
  project?: string;
  platform?: 'android' | 'ios';
}

/** Milliseconds for the screen to come to rest. */
const PATIENCE = 3000;
const schema = optionsSchema.pick({
  platform: true,
  appium: true,
  capabilities: true,
  devicePool: true,
  deviceName: true,
  mask: true,
});

export async function lookAtPhone(options: PhoneOptions): Promise<ScreenSource> {
  const { settings, rules } = settingsOf(options);
  const mask = new ScreenMask({ rules });
  const host = new DeviceHost();
  const stop = () => void host.close();
  process.once('SIGINT', stop);
  try {
    const seen = await (await host.acquire(settings)).look(PATIENCE);
    return mask.apply(seen).source;
  } catch (error) {
    throw mask.secrets.maskError(error);
  } finally {
    await host.close();
    process.off('SIGINT', stop);
  }
}

function settingsOf(options: PhoneOptions): { settings: DeviceSettings; rules: MaskRules } {
  const hasConfig = options.config ?? configAt();
  const { dir, projects } = hasConfig ? loadConfig(options) : { dir: process.cwd(), projects: [] };
  const project = chosen(projects, options);
  const platform = project?.platform ?? options.platform;
  if (!platform) {
    const lack = hasConfig
      ? "No project of the config has the platform 'android' or 'ios'"
      : 'There is no Playwright config here';
    throw new ConfigError(`${lack}. Name a saved page source, or a phone with --platform android or --platform ios.`);
  }
  const given = { capabilities: {}, mask: {}, ...unpackOptions(project?.device), ...unpackOptions(project?.mask) };
  const { mask: rules, ...reach } = parseOptions(schema, { ...given, platform }, 'The options');
  const settings = { ...reach, app: '', viewOnly: true, headless: true, emulation: {}, projectDir: dir };
  return { settings, rules };
}

function chosen(projects: Project[], { project: name, platform }: PhoneOptions): Project | undefined {
  const phones = projects.filter((each) => (platform ? each.platform === platform : each.platform !== 'web'));
  const names = phones.map((each) => quote(each.name)).join(', ');
  if (name === undefined) {
    const kinds = new Set(phones.map((each) => JSON.stringify([each.platform, each.device])));
    if (kinds.size > 1) throw new ConfigError(`Several projects have a phone. Choose one with --project: ${names}.`);
    return phones[0];
  }
  const named = phones.find((each) => each.name === name);
  if (named) return named;
  const kind = platform ?? 'android or ios';
  throw new ConfigError(`There is no ${kind} project named ${quote(name)}.${names && ` Choose from ${names}.`}`);
}
