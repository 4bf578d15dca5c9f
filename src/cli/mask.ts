// Carries the option `mask` from Playwright's process to the command line's, as JSON.
import { types } from 'node:util';
import { z } from 'zod/v4';
import { parseOptions } from '../core/options.js';
import type { MaskRules } from '../core/privacy.js';
import { maskSchema } from '../fixtures/mask-option.js';

const writtenRegExp = z.strictObject({ source: z.string(), flags: z.string() });

/** The key is not written to a file. One look needs none. */
export function writeMask(mask: unknown = {}): string {
  return JSON.stringify(mask, (name, value: unknown) => {
    if (types.isRegExp(value)) return { source: value.source, flags: value.flags };
    return name === 'key' ? undefined : value;
  });
}

export function readMask(written = '{}'): MaskRules {
  const mask: unknown = JSON.parse(written, (_, value: unknown) => {
    const { data } = writtenRegExp.safeParse(value);
    return data ? new RegExp(data.source, data.flags) : value;
  });
  return parseOptions(z.object({ mask: maskSchema }), { mask }, 'The options').mask;
}
