// Carries options from Playwright's process to the command line's. JSON alone would lose a RegExp and a secret's value.
import { types } from 'node:util';
import { z } from 'zod/v4';
import { Secret } from '../core/secret.js';

const packedRegExp = z.strictObject({ $source: z.string(), $flags: z.string() });
const packedSecret = z.strictObject({ $secret: z.string() });

/** The text holds secrets, so it must not be printed or written to a file. */
export function packOptions(options: Record<string, unknown>): string {
  return JSON.stringify(options, function (this: Record<string, unknown>, name, value: unknown) {
    // One look needs no key to keep its stand-ins the same.
    if (this === options.mask && name === 'key') return undefined;
    // `value` has been through `toJSON`, which hides a secret.
    const given = this[name];
    if (given instanceof Secret) return { $secret: given.reveal() };
    return types.isRegExp(given) ? { $source: given.source, $flags: given.flags } : value;
  });
}

export function unpackOptions(packed = '{}'): Record<string, unknown> {
  return JSON.parse(packed, (_, value: unknown) => {
    const [secret, regExp] = [packedSecret.safeParse(value).data, packedRegExp.safeParse(value).data];
    if (secret) return new Secret(secret.$secret);
    return regExp ? new RegExp(regExp.$source, regExp.$flags) : value;
  });
}
