import { nearest } from '../core/suggest.js';

const withoutDigits = (name: string) => name.replace(/\d/g, '');

/**
 * Among vars that nothing uses, the one that was meant as `name`. A default for `name` would hide the slip.
 * Short names and numbered ones, such as `x` and `y` or `user` and `user2`, are alike on purpose.
 */
export function misspellingOf(name: string, unused: readonly string[]): string | undefined {
  const couldBeSlip = (other: string) =>
    withoutDigits(other) !== withoutDigits(name) && (name.length > 3 || other.toLowerCase() === name.toLowerCase());
  return nearest(name, unused.filter(couldBeSlip));
}
