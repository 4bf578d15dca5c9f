import { shortHash } from '../core/digest.js';
import type { Wording } from '../core/vars.js';
import type { Operator } from '../drive/operator.js';
import { pictureHash } from '../drive/picture.js';
import { witnesses, type Check } from '../screen/check.js';
import { describeElement } from '../screen/describe.js';
import { hasWildcard, literal, matches } from '../screen/pattern.js';
import { isContainer, withoutToasts, type Screen } from '../screen/screen.js';
import type { Digest } from './flow.js';
import { defined } from './syntax.js';

export interface Digested {
  /** The whole page, so that the size of the phone and its fonts do not count. */
  page: Screen;
  wording: Wording;
  /** Text that one of these matches by a wildcard may vary. */
  proof: Check[];
}

function hashOf({ page, wording, proof }: Digested): string {
  const screen = withoutToasts(page);
  const loose = proof.filter((check) => 'name' in check && hasWildcard(check.name));
  const volatile = new Set(loose.flatMap((check) => witnesses(check, { screen, wording })));
  const lines = screen.elements
    .filter((element) => element.name || !isContainer(element))
    .map((element) => describeElement(volatile.has(element) ? { ...element, name: '*' } : element));
  return shortHash(lines.join('\n'));
}

function toastsOn({ elements }: Screen): string[] {
  return elements.filter(({ role }) => role === 'toast').map(({ name }) => name);
}

export function digestOf(digested: Digested, picture?: string): Digest {
  const toasts = toastsOn(digested.page).map(literal);
  return defined({ screen: hashOf(digested), toasts: toasts.length ? toasts : undefined, picture });
}

/** Whether the screen is still the digested one. A toast that was there may have gone, but none may be new. */
export async function isUnchanged(digest: Digest, digested: Digested, operator: Operator): Promise<boolean> {
  const isKnown = (text: string) => digest.toasts?.some((pattern) => matches(pattern, text, digested.wording));
  if (digest.screen !== hashOf(digested) || !toastsOn(digested.page).every(isKnown)) return false;
  if (digest.picture === undefined) return true;
  const picture = await operator.picture();
  return picture !== undefined && digest.picture === pictureHash(picture);
}
