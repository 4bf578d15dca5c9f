import { hasLetter } from '../core/text.js';
import type { Wording } from '../core/vars.js';
import { contentOf, headingOver, isInRow, labelOf, neighboursOf } from './context.js';
import { distinctiveVars, withAnyDates, withAnyNumbers, withVars } from './generalize.js';
import { ANY_TEXT, hasWildcard, isNamed, varsIn, type Pattern } from './pattern.js';
import { ancestors, isControl, type Element, type Screen } from './screen.js';
import { locate, rowOf, rowsBeside, type Target } from './target.js';

/** Why an element was chosen over those like it. */
export interface Choice {
  /** The vars whose values picked it. Others that it happens to show are not taken for the reason. */
  vars: string[];
  /** The goal asks for a place in a list, such as "the first result". */
  byPosition: boolean;
  /** The target is for this screen only, so its numbers stay as they are. */
  exact?: boolean;
}

export interface Place {
  screen: Screen;
  wording: Wording;
}

/** The place of the element's row in its list, where the end that it counts from is in view. */
export function positionOf(element: Element, { sentence }: Wording): number | undefined {
  const row = rowOf(element);
  if (!row) return undefined;
  const rows = rowsBeside(row);
  const more = ancestors(row).flatMap(({ scroll }) => scroll?.more ?? []);
  const isLast = rows.at(-1) === row && !more.includes('down');
  if (isLast && (more.includes('up') || /\b(last|bottom|oldest|final)\b/i.test(sentence))) return -1;
  return more.includes('up') ? undefined : rows.indexOf(row) + 1;
}

/** The text beside the element by which the goal means it: one that holds a var, or that the sentence names. */
export function anchorOf(element: Element, wording: Wording, vars: string[]): Element | undefined {
  const neighbours = neighboursOf(element);
  const holdsVar = ({ name }: Element) => varsIn(withVars(name, wording, vars)).length > 0;
  // "Remove" is named by "Remove the mug" too, but it is in every row.
  const isTelling = (other: Element) =>
    isNamed(other.name, { ...wording, vars: {} }) && hasLetter(other.name) && !isInOtherRows(other);
  return neighbours.find(holdsVar) ?? neighbours.find(isTelling);
}

function isInOtherRows(element: Element): boolean {
  const row = rowOf(element);
  if (!row) return false;
  const others = rowsBeside(row).filter((other) => other !== row);
  if (others.length === 0)
    return (
      element.role === 'button' && neighboursOf(element).some((other) => other.ref < element.ref && !isControl(other))
    );
  return others.some((other) => neighboursOf(other).some(({ name }) => name === element.name));
}

/** The text that leads the row which a button, or a control with no name, acts on. */
function ownerOf(element: Element): Element | undefined {
  const row = rowOf(element);
  const isGeneric = element.role === 'button' || element.role === 'link' || !element.name;
  const first = row && isGeneric ? contentOf(row).find(({ name }) => name) : undefined;
  return first && (first.ref < element.ref || !element.name) ? first : undefined;
}

function* byName(element: Element, { screen, wording }: Place, vars: string[]): Generator<Omit<Target, 'role'>> {
  const exact = (text: string): Pattern => withVars(text, wording, vars);
  const name = exact(labelOf(element));
  // A badge or a price in a label differs from run to run. In a row, or alone, a number is what tells things apart.
  const undated = withAnyDates(name, wording);
  const mayVary = (hasLetter(name) || undated !== name) && !isInRow(element);
  const names = mayVary ? [withAnyNumbers(undated, wording), name] : [name];
  const anchor = varsIn(name).length || !rowOf(element) ? undefined : anchorOf(element, wording, vars);
  // A button that is alone today must not pass for that of another row tomorrow.
  const owner = varsIn(name).length ? undefined : (anchor ?? ownerOf(element));
  const base = owner ? [exact(owner.name)] : [];
  const section = headingOver(screen, element);
  const labels = [...neighboursOf(element), ...(section ? [section] : [])].map((other) => exact(other.name));
  const pairs = labels.flatMap((first, at) => labels.slice(at + 1).map((second) => [first, second]));
  for (const extra of [[], ...labels.map((label) => [label]), ...pairs]) {
    const around = [...new Set([...base, ...extra])];
    for (const each of names) yield around.length ? { name: each, in: around } : { name: each };
  }
}

function* byPosition(element: Element, { wording }: Place): Generator<Omit<Target, 'role'>> {
  const position = positionOf(element, wording);
  if (position === undefined) return;
  const name = withAnyNumbers(withVars(labelOf(element), wording), wording);
  const isData = !isNamed(labelOf(element), wording) && !isInOtherRows(element);
  if (isData) yield { name: ANY_TEXT, position };
  yield { name, position };
  if (isData) return;
  yield { name: withVars(labelOf(element), wording), position };
}

/** The loosest target that finds this element and no other, or undefined when it has a true twin. */
export function pin(element: Element, place: Place, choice?: Choice): Target | undefined {
  // Outside a list a control has words of its own, and a list may well be named after the button "New list".
  const likely = rowOf(element) ? distinctiveVars(place.wording) : [];
  const vars = [...new Set([...(choice?.vars ?? []), ...likely])];
  const positional = choice?.byPosition && rowOf(element);
  const all = [...(positional ? byPosition(element, place) : byName(element, place, vars))];
  const candidates = choice?.exact ? all.filter(({ name }) => !hasWildcard(name)) : all;
  const { role, id } = element;
  const findsIt = (target: Target) => {
    const found = locate(place.screen, target, place.wording);
    return found.length === 1 && found[0] === element;
  };
  // Ids change more often than words, so one is relied on only where words do not do.
  const worded = candidates.find((candidate) => findsIt({ role, ...candidate }));
  const chosen = worded ?? candidates.find((candidate) => findsIt({ role, id, ...candidate }));
  return chosen && { role, ...chosen, ...(id === undefined ? {} : { id }) };
}
