import { ConfigError } from '../../core/errors.js';

/** Both systems want a region, so a locale without one gets the likeliest. */
export function parseLocale(tag: string): { language: string; script?: string; region: string } {
  try {
    const locale = new Intl.Locale(tag);
    const { region } = locale.maximize();
    if (region) return { language: locale.language, script: locale.script, region };
  } catch {
    // Reported below, like a language that no region speaks.
  }
  throw new ConfigError(`The \`locale\` option is "${tag}", which is no locale. Use one such as 'de-DE'.`);
}

/** Undefined for what is no time zone. */
export function canonicalZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
