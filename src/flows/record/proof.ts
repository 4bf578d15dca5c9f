import { hasLetter, quote } from '../../core/text.js';
import { dateVars, valueOf, type Wording } from '../../core/vars.js';
import { rowCount, type Presence, type State } from '../../screen/check.js';
import { headingOver, labelOf, neighboursOf, titleOf } from '../../screen/context.js';
import { describeElement } from '../../screen/describe.js';
import { distinctiveVars, withAnyNumbers, withVars } from '../../screen/generalize.js';
import {
  ANY_NUMBER,
  ANY_TEXT,
  capture,
  contains,
  hasWildcard,
  isNamed,
  isValueOf,
  literal,
  matches,
  varsIn,
  type Pattern,
} from '../../screen/pattern.js';
import { anchorOf, positionOf, type Place } from '../../screen/pin.js';
import { isProblem } from '../../screen/problems.js';
import { enclosing, isContainer, type Element } from '../../screen/screen.js';
import { locate, rowOf } from '../../screen/target.js';
import { numbersIn } from '../../screen/values/numbers.js';
import { defined } from '../syntax.js';

/** An element that a judge pointed to, and the pattern that it gave for its text. */
export interface Evidence {
  element: Element;
  text: Pattern;
  /** The sentence picks its row by place. */
  byPosition: boolean;
}

/** Text that the sentence puts in quotation marks. */
export function quotedIn({ sentence }: Wording): string[] {
  return [...sentence.matchAll(/"([^"]+)"|“([^”]+)”|(?<!\p{L})'([^']+)'(?!\p{L})/gu)].map((match) =>
    match.slice(1).join(''),
  );
}

function isVar(name: string, text: string | undefined, wording: Wording): boolean {
  return valueOf(name, wording) ? isValueOf(name, text ?? '', wording) : wording.vars[name] === text;
}

/** Whether a wildcard stands where the sentence asks for something in particular, or where the app admits a fault. */
function hidesWhatIsAsked(captured: string, wording: Wording): boolean {
  const asked = [...numbersIn(wording.sentence), ...quotedIn(wording)];
  return (
    isProblem(captured) ||
    asked.some((text) => contains(captured, text)) ||
    varsIn(withVars(captured, wording)).length > 0 ||
    (captured.trim().length > 3 && isNamed(captured, wording))
  );
}

/**
 * The judge's pattern, made no looser than it has to be. Undefined when the element does not say that. `unproved` are
 * the vars that no evidence names, whose values a wildcard may not stand for.
 */
export function patternOf(
  { element, text }: Pick<Evidence, 'element' | 'text'>,
  wording: Wording,
  unproved: string[] = [],
): Pattern | undefined {
  const label = labelOf(element);
  const exact = withVars(label, wording, [...distinctiveVars(wording), ...varsIn(text)]);
  const captured = capture(text, label, wording);
  if (!captured) {
    // A true quotation of only a part, or of the value, stands for the whole text: "Saved" must not match "Not saved".
    const isQuoted = [label, element.value ?? ''].some((shown) => capture(ANY_TEXT + text + ANY_TEXT, shown, wording));
    return isQuoted || (!label && isContainer(element)) ? exact : undefined;
  }
  const hidden = unproved.filter((name) => captured.some((part) => isVar(name, part.trim(), wording)));
  if (hidden.length) return withVars(label, wording, [...hidden, ...distinctiveVars(wording), ...varsIn(text)]);
  // Wildcards may hide a date piece by piece.
  const isDateLost = dateVars(wording).some((name) => varsIn(exact).includes(name) && !varsIn(text).includes(name));
  if (captured.length === 0 || isDateLost || captured.some((part) => hidesWhatIsAsked(part, wording))) return exact;
  // What stood for an amount has to stay one, so that "NaN" cannot pass for it.
  let at = 0;
  return text.replace(/\{\{\s*[*#@]\s*\}\}/g, (wildcard) => {
    const part = captured[at++] ?? '';
    if (wildcard.includes('@')) return wildcard;
    const isAmount = !hasLetter(part) && numbersIn(part).length === 1;
    return isAmount ? withAnyNumbers(part, { ...wording, sentence: '' }) : ANY_TEXT;
  });
}

function stateOf(element: Element, wording: Wording): State {
  const { role, value, checked, selected, disabled, invalid, secure } = element;
  const equalVars = Object.keys(wording.vars).filter((name) => isVar(name, value, wording));
  return defined({
    value:
      value === undefined || secure ? undefined : withVars(value, wording, [...distinctiveVars(wording), ...equalVars]),
    checked,
    selected: selected || undefined,
    disabled: disabled || (role === 'button' ? false : undefined),
    invalid: invalid || undefined,
    rows: role === 'list' ? rowCount(element) : undefined,
  });
}

/** The heading that a row has to stay under, so that "Recommended" cannot pass for the cart. A title may be data. */
function sectionFor(element: Element, { screen, cited }: Pick<Case, 'screen' | 'cited'>): Element | undefined {
  const section = rowOf(element) && headingOver(screen, element);
  if (!section || section === titleOf(screen)) return section && cited.has(section) ? section : undefined;
  return enclosing(section, 'area') === enclosing(element, 'area') ? section : undefined;
}

/** A pattern for what a field holds, rather than for its label, is the judge's word that the value varies. */
function isOfValue({ element, text }: Pick<Evidence, 'element' | 'text'>, wording: Wording): boolean {
  const fitsValue = !!element.value && !element.secure && hasWildcard(text) && matches(text, element.value, wording);
  return fitsValue && (text === ANY_TEXT || !matches(text, labelOf(element), wording));
}

/** All that is known while one piece of evidence becomes a check. */
interface Case extends Place {
  /** The pattern of each cited element. */
  cited: Map<Element, Pattern>;
  vars: string[];
}

/** The texts that tie an element to its row or section, the fewest first. */
function contextsOf(element: Element, name: Pattern, { cited, vars, ...place }: Case): Pattern[][] {
  const { wording } = place;
  const patternFor = (other: Element) => cited.get(other) ?? withVars(other.name, wording, vars);
  const neighbours = neighboursOf(element);
  const namesItsRow = varsIn(name).some((each) => hasLetter(wording.vars[each] ?? ''));
  const anchor = rowOf(element) && !namesItsRow ? anchorOf(element, wording, vars) : undefined;
  // A bare amount means nothing without its label.
  const label = hasLetter(element.name) ? undefined : neighbours.find((other) => hasLetter(other.name));
  const base = [anchor ?? label, sectionFor(element, { ...place, cited })].flatMap((other) =>
    other ? [patternFor(other)] : [],
  );
  return [base, ...neighbours.filter((other) => cited.has(other)).map((other) => [...base, patternFor(other)])];
}

function checkOf({ element, text, byPosition }: Evidence, known: Case): Presence {
  const { screen, wording } = known;
  const name = known.cited.get(element) ?? '';
  const bare: Presence = { role: element.role, name, ...stateOf(element, wording) };
  if (isOfValue({ element, text }, wording))
    bare.value = patternOf({ element: { ...element, name: element.value ?? '' }, text }, wording) ?? bare.value;
  const position = byPosition ? positionOf(element, wording) : undefined;
  if (position !== undefined) return { ...bare, position };
  const checks = contextsOf(element, name, known).map((around) =>
    around.length ? { ...bare, in: [...new Set(around)] } : bare,
  );
  const isOwn = (check: Presence) => locate(screen, check, wording).every((found) => rowOf(found) === rowOf(element));
  return checks.find(isOwn) ?? checks[0] ?? bare;
}

/** Turns evidence into checks that would fail if the same words stood in another row or section. */
export function proofOf(all: Evidence[], place: Place): { checks: Presence[] } | { problem: string } {
  const cited = new Map<Element, Pattern>();
  const named = all.flatMap(({ text }) => varsIn(text));
  const unproved = Object.keys(place.wording.vars).filter((name) => !named.includes(name));
  for (const { element, text } of all) {
    const ofLabel = isOfValue({ element, text }, place.wording) ? literal(labelOf(element)) : text;
    const pattern = patternOf({ element, text: ofLabel }, place.wording, unproved);
    if (pattern === undefined)
      return { problem: `${element.ref} is ${describeElement(element)}, which does not say ${quote(text)}` };
    cited.set(element, pattern);
  }
  const vars = [...distinctiveVars(place.wording), ...named];
  const checks = all.map((evidence) => checkOf(evidence, { ...place, cited, vars }));
  const isEmpty = (check: Presence) => [ANY_TEXT, ANY_NUMBER].includes(check.name) && !check.in && !check.position;
  if (checks.length && checks.every(isEmpty))
    return { problem: 'The evidence is all wildcards, so it would match anything' };
  return { checks };
}
