import type { Wording } from '../../core/vars.js';
import type { Sighting } from '../../drive/operator.js';
import { witnesses, type Check } from '../../screen/check.js';
import { isMessage } from '../../screen/diff.js';
import { fill } from '../../screen/pattern.js';
import { isProblem } from '../../screen/problems.js';

export function isToast(check: Check): boolean {
  return 'role' in check && check.role === 'toast';
}

/** Whether the check expects this message. One that merely fits it, by a wildcard or as a field's value, does not. */
export function accountsFor(check: Check, { element, screen }: Sighting, wording: Wording): boolean {
  if ('absent' in check || check.is === 'gone') return false;
  const meansIt = isMessage(element)
    ? !isProblem(element.name) || isProblem(fill(check.name, wording.vars))
    : check.invalid;
  return meansIt === true && witnesses(check, { screen, wording }).includes(element);
}

/** The messages that none of these checks expects. */
export function surprises(messages: Sighting[], expected: Check[], wording: Wording): Sighting[] {
  return messages.filter((sighting) => !expected.some((check) => accountsFor(check, sighting, wording)));
}
