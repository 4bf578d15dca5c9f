import type { Wording } from '../core/vars.js';
import { patternsOf, type Check } from '../screen/check.js';
import { contains, varsIn, withoutSlots } from '../screen/pattern.js';
import { isProblem } from '../screen/problems.js';
import { numbersIn } from '../screen/values/numbers.js';
import { quotedIn } from './record/proof.js';

/** What a check says apart from its wording: its vars, numbers, quoted text, place and state. */
function factsOf(check: Check, wording: Wording): string[] {
  const said = patternsOf(check).flatMap((text) => [
    ...varsIn(text).map((name) => `{{${name}}}`),
    ...numbersIn(withoutSlots(text)).map((number) => `the number ${number}`),
    ...quotedIn(wording)
      .filter((quoted) => contains(text, quoted))
      .map((quoted) => `"${quoted}"`),
  ]);
  if ('absent' in check) return said.map((fact) => `the absence of ${fact}`);
  const states = (['checked', 'selected', 'disabled', 'invalid', 'rows', 'position'] as const)
    .filter((key) => check[key] !== undefined)
    .map((key) => `${key}: ${check[key]}`);
  return [...said, ...states];
}

function speaksOfProblem(checks: Check[]): boolean {
  return checks.some((check) => 'name' in check && isProblem(check.name));
}

/** Why `now` is more than a rewording of `was`. This is code's veto on a model that is too kind. */
export function whyNoRewording(was: Check[], now: Check[], wording: Wording): string | undefined {
  const kept = new Set(now.flatMap((check) => factsOf(check, wording)));
  const lost = was.flatMap((check) => factsOf(check, wording)).find((fact) => !kept.has(fact));
  if (lost) return `it no longer has ${lost}`;
  const wasRefusal = speaksOfProblem(was) || was.some((check) => 'role' in check && check.role === 'alert');
  return speaksOfProblem(now) && !wasRefusal ? 'it reports an error' : undefined;
}
