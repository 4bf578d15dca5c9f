import { hasStandIn } from '../core/stand-in.js';
import { count, quote } from '../core/text.js';
import type { Wording } from '../core/vars.js';
import { isInRow, labelOf } from './context.js';
import { capture, fill, hasWildcard, matches, mentions, varsIn, type Pattern } from './pattern.js';
import { BROKEN_VALUE, isProblem } from './problems.js';
import { descendants, type Element, type Screen } from './screen.js';
import { describeTarget, locate, type Target } from './target.js';

export interface State {
  value?: Pattern;
  checked?: boolean;
  selected?: boolean;
  disabled?: boolean;
  invalid?: boolean;
  /** How many rows a list has. */
  rows?: number;
}

/** An element that is on the screen, in this state. */
export interface Presence extends Target, State {
  /** `gone`: no such element is there. `changed`: what it says differs from before the step, whatever it says. */
  is?: 'gone' | 'changed';
}

/** Words that are nowhere on the screen. */
export interface Absence {
  absent: Pattern;
}

export type Check = Presence | Absence;

/** What a check is held against. `before` is the screen before the step, which only `changed` needs. */
interface Observation {
  screen: Screen;
  before?: Screen;
  wording: Wording;
}

const FLAGS = ['checked', 'selected', 'disabled', 'invalid'] as const;

export function rowCount(list: Element): number {
  return list.children.filter(({ role }) => role === 'row').length;
}

/** A wildcard stands for some value, and an empty field has none. */
function holdsValue(value: string, pattern: Pattern, wording: Wording): boolean {
  return matches(pattern, value, wording) && (value !== '' || !hasWildcard(pattern));
}

function hasState(element: Element, state: State, wording: Wording): boolean {
  return (
    FLAGS.every((flag) => state[flag] === undefined || state[flag] === (element[flag] ?? false)) &&
    (state.value === undefined || holdsValue(element.value ?? '', state.value, wording)) &&
    (state.rows === undefined || state.rows === rowCount(element))
  );
}

/** A wildcard stands for data, and so not for "failed" or "undefined". But a row or a field may well say "failed". */
function hidesFault({ name, value }: Presence, element: Element, wording: Wording): boolean {
  const varying = capture(name, labelOf(element), wording)?.join(' ') ?? '';
  const held = capture(value ?? '', element.value ?? '', wording)?.join(' ') ?? '';
  return BROKEN_VALUE.test(varying) || BROKEN_VALUE.test(held) || (isProblem(varying) && !isInRow(element));
}

/** A field holds what was typed, such as a search for the very words, and a slider does not print its value. */
function shownTexts({ role, name, value }: Element): string[] {
  return value && role !== 'field' && role !== 'slider' ? [name, value] : [name];
}

/** No screen has an empty text, or a var that the goal lacks, so their absence would prove nothing. */
function canBeSought({ absent }: Absence, { vars }: Wording): boolean {
  return absent.trim() !== '' && varsIn(absent).every((name) => Object.hasOwn(vars, name));
}

/** Words that a mask hides are still on the screen. */
function isMaskedIn(text: string, words: Pattern, wording: Wording): boolean {
  const { unmask } = wording;
  if (!unmask || !hasStandIn(text)) return false;
  const vars = Object.fromEntries(Object.entries(wording.vars).map(([name, value]) => [name, unmask(value)]));
  return mentions(unmask(text), words, { ...wording, vars });
}

/** The elements that the check speaks of: those that bear it out, or those that belie an absence. */
export function witnesses(check: Check, { screen, wording }: Observation): Element[] {
  if ('absent' in check)
    return screen.elements.filter((element) =>
      shownTexts(element).some(
        (text) => mentions(text, check.absent, wording) || isMaskedIn(text, check.absent, wording),
      ),
    );
  const found = locate(screen, check, wording).filter((element) => hasState(element, check, wording));
  return check.is === 'gone' ? found : found.filter((element) => !hidesFault(check, element, wording));
}

function fullTextOf(elements: Element[]): string {
  const all = elements.flatMap((element) => [element, ...descendants(element)]);
  return all.map((element) => `${labelOf(element)}=${element.value ?? ''}`).join('\n');
}

export function holds(check: Check, observed: Observation): boolean {
  const found = witnesses(check, observed);
  if ('absent' in check) return found.length === 0 && canBeSought(check, observed.wording);
  if (check.is === 'gone') return found.length === 0;
  if (check.is !== 'changed') return found.length > 0;
  // A list may become empty, but a total that no longer fits its pattern is broken, not changed.
  if (found.length === 0 && check.role !== 'row') return false;
  const earlier = witnesses(check, { ...observed, screen: observed.before ?? observed.screen });
  return fullTextOf(found) !== fullTextOf(earlier);
}

/** Every text that it goes by. */
export function patternsOf(check: Check): string[] {
  return 'absent' in check ? [check.absent] : [check.name, check.value ?? '', ...(check.in ?? [])];
}

export function unique<T extends Check>(checks: T[]): T[] {
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
}

/** Whether it would also hold if something else were to cover the screen. */
export function isNegative(check: Check): boolean {
  return 'absent' in check || check.is !== undefined;
}

/** Whether part of a screen is too little to settle the check. */
export function needsWholePage(check: Check): boolean {
  return 'absent' in check || check.is === 'gone' || check.rows !== undefined || check.position !== undefined;
}

/** For people: `switch "Dark mode" that is on`. */
export function describeCheck(check: Check, wording: Wording): string {
  if ('absent' in check) return `no ${quote(fill(check.absent, wording.vars))}`;
  const state = [
    check.value !== undefined && `with the value ${quote(fill(check.value, wording.vars))}`,
    check.checked !== undefined && `that is ${check.checked ? 'on' : 'off'}`,
    check.selected !== undefined && `that is ${check.selected ? '' : 'not '}selected`,
    check.disabled !== undefined && `that is ${check.disabled ? 'disabled' : 'enabled'}`,
    check.invalid !== undefined && `that is ${check.invalid ? 'invalid' : 'valid'}`,
    check.rows !== undefined && `of ${count(check.rows, 'row')}`,
    check.is === 'gone' && 'to go',
    check.is === 'changed' && 'to change',
  ];
  return [describeTarget(check, wording), ...state.filter(Boolean)].join(' ');
}

export function describeChecks(checks: Check[], wording: Wording): string {
  return checks.map((check) => describeCheck(check, wording)).join(', and ');
}
