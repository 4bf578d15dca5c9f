import { ACTIONS, paramOf, textParams } from '../../core/actions.js';
import { hasLetter } from '../../core/text.js';
import { dateVars, type Wording } from '../../core/vars.js';
import { sameArea } from '../../drive/scroll.js';
import { holds, unique, type Check, type Presence } from '../../screen/check.js';
import { isInRow, labelOf, neighboursOf, titleOf } from '../../screen/context.js';
import { isBlank } from '../../screen/describe.js';
import { diff, isMessage } from '../../screen/diff.js';
import { distinctiveVars, withAnyDates, withAnyNumbers, withVars } from '../../screen/generalize.js';
import { ANY_NUMBER, ANY_TEXT, contains, matches, varsIn, withoutSlots, type Pattern } from '../../screen/pattern.js';
import { calendarParts } from '../../screen/pickers/calendar.js';
import { pin } from '../../screen/pin.js';
import { ancestors, isControl, type Element } from '../../screen/screen.js';
import { locate, rowOf, type Target } from '../../screen/target.js';
import { numbersIn } from '../../screen/values/numbers.js';
import { localeOf } from '../../screen/values/relative.js';
import type { Move } from './move.js';

const CLOCK = /\p{Nd}:\p{Nd}\p{Nd}/u;

export interface Recorded {
  move: Move;
  /** The target of the move's element. */
  target: Target | undefined;
  wording: Wording;
  /** The judge's evidence, which knows what text varies. */
  proof: Check[];
}

/** The text that the action put into its control. */
function givenText({ action }: Move): Pattern | undefined {
  if (ACTIONS[action.do].nature !== 'sets') return undefined;
  const [key] = textParams(action.do);
  return key === undefined ? '' : String(paramOf(action, key));
}

/** A pattern that will fit the same text on a run with other data. */
function loosely(text: string, { move, wording, proof }: Recorded): Pattern {
  const cited = proof.find((check) => 'name' in check && check.name && matches(check.name, text, wording));
  if (cited && 'name' in cited && hasLetter(cited.name)) return cited.name;
  const lettered = Object.keys(wording.vars).filter((name) => hasLetter(wording.vars[name] ?? ''));
  const worded = [...lettered, ...dateVars(wording)];
  const sure = [...distinctiveVars(wording), ...move.choice.vars, ...varsIn(givenText(move) ?? '')];
  // Any other var's value may be there by chance, so neither the value nor the var is expected.
  const pattern = worded
    .filter((name) => !sure.includes(name))
    .reduce((each, name) => each.replaceAll(`{{${name}}}`, ANY_TEXT), withVars(text, wording, worded));
  const unworded = { ...wording, sentence: '' };
  return withAnyNumbers(withAnyDates(pattern, unworded), unworded);
}

/** A check that the value arrived in the control. It may come true only later, when a picker is confirmed. */
export function readBack({ move, target }: Recorded): Presence | undefined {
  const text = givenText(move);
  if (!target || text === undefined) return undefined;
  return { ...target, value: move.action.on?.secure && text ? `•${ANY_TEXT}` : text };
}

function ownChange(recorded: Recorded): Presence | undefined {
  const { move, target, wording } = recorded;
  const [was, [now]] = [move.action.on, target ? locate(move.after, target, wording) : []];
  if (!target || !was || !now) return undefined;
  const value = readBack(recorded);
  if (value && holds(value, { screen: move.after, wording })) return value;
  // A button that is disabled once tapped may be so only while the app is busy.
  return newState(target, was, { ...now, disabled: was.disabled });
}

function newState(target: Target, was: Element, now: Element): Presence | undefined {
  if (now.checked !== was.checked) return { ...target, checked: now.checked ?? false };
  if (now.selected && !was.selected) return { ...target, selected: true };
  if (now.value !== was.value) return { ...target, is: 'changed' };
  return now.disabled === was.disabled ? undefined : { ...target, disabled: now.disabled ?? false };
}

function appearance(element: Element, recorded: Recorded): Presence {
  const name = loosely(labelOf(element), recorded);
  return name === ANY_TEXT ? { role: element.role, name, is: 'changed' } : { role: element.role, name };
}

/** A count or an amount moved. By how much depends on the data, so only that it moved is expected. */
function numberChange(element: Element, recorded: Recorded): Presence {
  // "1 item" becomes "2 items", and "1 new message" "2 new messages".
  const inAnyNumber = (words: string) => words.replace(/(\p{L}{3,}?)s?(?!\p{L})/gu, `$1${ANY_TEXT}`);
  const name = loosely(element.name, recorded).replace(/(?<=\{\{#\}\} )\p{L}+( \p{L}+)?/u, inAnyNumber);
  const ownRow = rowOf(element) && recorded.target?.in;
  const label = neighboursOf(element).find((other) => numbersIn(other.name).length === 0);
  const around = ownRow ?? (label && !hasLetter(name) ? [loosely(label.name, recorded)] : undefined);
  return { role: element.role, name, ...(around && { in: around }), is: 'changed' };
}

/** Text that was made from the data in play, such as "Hello, Ada" or the name of "the first result". */
function isData({ name }: Element, recorded: Recorded): boolean {
  const { move, wording } = recorded;
  const picked = move.choice.byPosition && move.action.on ? [move.action.on, ...neighboursOf(move.action.on)] : [];
  const fixedPart = withoutSlots(loosely(name, recorded));
  const words = Object.values(wording.vars).flatMap((value) => (value.startsWith('{{') ? [] : value.split(/\P{L}+/u)));
  return (
    picked.some((other) => contains(name, other.name)) ||
    words.some((word) => word.length > 2 && contains(fixedPart, word))
  );
}

function* signsOfNewScreen(recorded: Recorded, appeared: Element[]): Generator<Presence> {
  const title = titleOf(recorded.move.after);
  if (!title || !appeared.includes(title)) return;
  const checks = appeared.filter((element) => !isInRow(element)).map((element) => appearance(element, recorded));
  yield* checks.filter(({ name }) => varsIn(name).length);
  if (!isData(title, recorded)) yield appearance(title, recorded);
}

/** Other things that the step did, the ones least likely to depend on data first. */
function* signsInPlace(recorded: Recorded, appeared: Element[], vanished: Element[]): Generator<Presence> {
  const { move, target, wording } = recorded;
  const [ownNow] = target ? locate(move.after, target, wording) : [];
  const near = appeared.filter((element) => !isInRow(element) || (ownNow && rowOf(element) === rowOf(ownNow)));
  const numbers = near.filter(({ name }) => numbersIn(name).length && !CLOCK.test(name));
  const words = near.filter(
    (element) => labelOf(element) && !numbersIn(element.name).length && !isData(element, recorded),
  );
  const isGone = !ownNow && vanished.some((element) => element === move.action.on);
  if (target?.in && isGone) yield { ...target, is: 'gone' };
  // What the judge cited has to be there in any case, in the very words of the proof.
  for (const { role, name } of recorded.proof.filter((check) => 'role' in check)) {
    if (hasLetter(name) && near.some((element) => element.role === role && matches(name, element.name, wording)))
      yield { role, name };
  }
  yield* words.filter(isControl).map((element) => appearance(element, recorded));
  yield* numbers.map((element) => numberChange(element, recorded));
  yield* words.map((element) => appearance(element, recorded));
  if (target && isGone) yield { ...target, is: 'gone' };
  yield* listChange(appeared, vanished);
  for (const element of vanished.filter((each) => !isInRow(each) && labelOf(each) && !CLOCK.test(each.name))) {
    yield { role: element.role, name: loosely(labelOf(element), recorded), is: 'gone' };
  }
}

function listChange(appeared: Element[], vanished: Element[]): Presence[] {
  return [...appeared, ...vanished].some(isInRow) ? [{ role: 'row', name: '', is: 'changed' }] : [];
}

function message(element: Element, recorded: Recorded): Presence {
  const name = loosely(labelOf(element), recorded);
  return isMessage(element) ? { role: element.role, name } : { role: element.role, name, invalid: true };
}

/** An app may scroll by itself, to a field or an error. What that brings into view is no effect. */
function scrolledAreas({ before, after }: Move): Element[] {
  if (titleOf(before)?.name !== titleOf(after)?.name) return [];
  return before.elements.flatMap((was) => {
    const now = was.scroll && sameArea(was, after);
    return now && JSON.stringify(now.scroll?.offset) !== JSON.stringify(was.scroll?.offset) ? [was, now] : [];
  });
}

/** The one change, beside that of its own control, by which the step is best known. */
function mainChange(recorded: Recorded, hasOwnChange: boolean): Presence | undefined {
  const { move, wording } = recorded;
  const { before, after, action } = move;
  if (isBlank(after)) return undefined;
  const scrolled = scrolledAreas(move);
  const dated = [before, after].map((screen) => calendarParts(screen, localeOf(wording)));
  const counts = (element: Element) =>
    !dated.some((parts) => parts.has(element)) &&
    element.role !== 'spinner' &&
    ![element, ...ancestors(element)].some((each) => isMessage(each) || scrolled.includes(each));
  const difference = diff(before, after);
  const [appeared, vanished] = [difference.appeared.filter(counts), difference.vanished.filter(counts)];
  const restated = difference.changed.flatMap(({ was, now }) => {
    if (dated.some((parts) => parts.has(now))) return [];
    const target = pin(now, { screen: after, wording }, { vars: move.choice.vars, byPosition: false });
    return (target && newState(target, was, now)) ?? [];
  });
  // Typing in a search field filters a list a moment later, and the next step must not run before that.
  const isSearch = action.on?.role === 'field' && !isInRow(action.on) && counts(action.on) && !move.messages.length;
  const filtered = isSearch ? listChange(difference.appeared, difference.vanished) : [];
  const others = hasOwnChange ? filtered : [...signsInPlace(recorded, appeared, vanished), ...restated];
  const cameTrue = (check: Presence) =>
    holds(check, { screen: after, before, wording }) && !holds(check, { screen: before, before, wording });
  const isVague = (check: Presence) => check.name === ANY_NUMBER && !check.in;
  return [...signsOfNewScreen(recorded, appeared), ...others].find((check) => !isVague(check) && cameTrue(check));
}

/** The few checks that show that the step did what it did when it was recorded. */
export function effectChecksOf(recorded: Recorded): Check[] {
  // What comes while a tool runs may come before it on another run.
  if (recorded.move.action.do === 'call') return [];
  const messages = recorded.move.messages.map((element) => message(element, recorded));
  // It reads its own value back, and what else it changes depends on the day.
  if (recorded.move.action.do === 'setDate') return unique(messages);
  const own = ownChange(recorded);
  return unique([own, mainChange(recorded, own !== undefined), ...messages].filter((check) => check !== undefined));
}
