import { count, quote } from '../core/text.js';
import { labelOf } from './context.js';
import { contains, fill, matches, type Pattern, type Wording } from './pattern.js';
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
export interface Moment {
  screen: Screen;
  before?: Screen;
  wording: Wording;
}

const FLAGS = ['checked', 'selected', 'disabled', 'invalid'] as const;

export function rowCount(list: Element): number {
  return list.children.filter(({ role }) => role === 'row').length;
}

function hasState(element: Element, state: State, wording: Wording): boolean {
  return (
    FLAGS.every((flag) => state[flag] === undefined || state[flag] === (element[flag] ?? false)) &&
    (state.value === undefined || matches(state.value, element.value ?? '', wording)) &&
    (state.rows === undefined || state.rows === rowCount(element))
  );
}

/** The elements that the check speaks of: those that bear it out, or those that belie an absence. */
export function witnesses(check: Check, { screen, wording }: Moment): Element[] {
  if ('absent' in check) {
    const words = fill(check.absent, wording.vars);
    return screen.elements.filter(({ name }) => contains(name, words));
  }
  return locate(screen, check, wording).filter((element) => hasState(element, check, wording));
}

function wordsOf(elements: Element[]): string {
  const all = elements.flatMap((element) => [element, ...descendants(element)]);
  return all.map((element) => `${labelOf(element)}=${element.value ?? ''}`).join('\n');
}

export function holds(check: Check, moment: Moment): boolean {
  const found = witnesses(check, moment);
  if ('absent' in check || check.is === 'gone') return found.length === 0;
  if (check.is !== 'changed') return found.length > 0;
  return wordsOf(found) !== wordsOf(witnesses(check, { ...moment, screen: moment.before ?? moment.screen }));
}

export function unique<T extends Check>(checks: T[]): T[] {
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
}

/** Whether part of a screen is too little to settle the check. */
export function needsWholePage(check: Check): boolean {
  return 'absent' in check || check.rows !== undefined || check.position !== undefined;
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
