// The spec's own errors quote what it was given, such as a private value that a read returned.
import { stripVTControlCharacters } from 'node:util';
import type { TestInfoError } from '@playwright/test';
import type { Secrets } from '../core/secrets.js';

const FROM_EXPECT = /\bexpect(\.\w+)?\(received\)/;
/** The head of a diff, which counts its lines. */
const COUNT = /^[-+] (Expected|Received)\b.* [-+] \d+$/;

/** Without colours, since a diff puts them in the middle of a value. */
export function maskFailure(message: string, secrets: Secrets): string {
  const masked = secrets.mask(stripVTControlCharacters(message));
  if (!FROM_EXPECT.test(masked)) return masked;
  return masked.replace(/.+/g, (line) => (COUNT.test(line) ? line : secrets.privacy.maskPrinted(line)));
}

/** Reporters get a test's errors once its fixtures are gone, so they can still be changed. Its steps' errors cannot. */
export function maskTestError(error: TestInfoError, secrets: Secrets): void {
  for (const key of ['message', 'value'] as const) {
    const text = error[key];
    if (text === undefined) continue;
    const masked = maskFailure(text, secrets);
    if (masked === stripVTControlCharacters(text)) continue;
    error[key] = masked;
    // The frames stay as they are: a secret that is a word may be in a path by chance.
    error.stack &&= masked + (/(\n {4}at .*)*$/.exec(error.stack)?.[0] ?? '');
  }
  if (error.cause) maskTestError(error.cause, secrets);
}
