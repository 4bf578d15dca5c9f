import { shorten } from '../core/text.js';
import { contentOf, labelOf } from './context.js';
import { describeElement, describeSome, stateOf } from './describe.js';
import { isProblem } from './problems.js';
import { isControl, type Element, type Screen } from './screen.js';
import { rowOf } from './target.js';

export interface Difference {
  appeared: Element[];
  vanished: Element[];
  /** The same element in another state. */
  changed: { was: Element; now: Element }[];
}

/** What makes an element the same one on two screens. Its row counts, so that one "Delete" is not another. */
function identity(element: Element): string {
  const row = rowOf(element);
  const rowName = row && contentOf(row).find(({ name }) => name)?.name;
  return [element.role, labelOf(element), rowName, element.serial].join('\n');
}

function noticeable(screen: Screen): Element[] {
  return screen.elements.filter((element) => labelOf(element) || isControl(element));
}

export function diff(before: Screen, after: Screen): Difference {
  const unmatched = new Map<string, Element[]>();
  for (const element of noticeable(before)) {
    const key = identity(element);
    unmatched.set(key, [...(unmatched.get(key) ?? []), element]);
  }
  const difference: Difference = { appeared: [], vanished: [], changed: [] };
  for (const now of noticeable(after)) {
    const was = unmatched.get(identity(now))?.shift();
    if (!was) difference.appeared.push(now);
    else if (stateOf(was).join() !== stateOf(now).join()) difference.changed.push({ was, now });
  }
  // A toast goes by itself, so its going is nobody's doing.
  difference.vanished = [...unmatched.values()].flat().filter(({ role }) => role !== 'toast');
  return difference;
}

/** Adds the messages that came and have gone again. */
export function withMessages(difference: Difference, messages: Element[]): Difference {
  const listed = [...difference.appeared, ...difference.changed.map(({ now }) => now)];
  const passed = messages.filter(({ name }) => !listed.some((other) => other.name === name));
  return { ...difference, appeared: [...passed, ...difference.appeared] };
}

export function isSame({ appeared, vanished, changed }: Difference): boolean {
  return appeared.length + vanished.length + changed.length === 0;
}

/** Whether the app is telling its user something. Many apps show an error as plain text, so its words count too. */
export function isMessage(element: Element): boolean {
  if (element.role === 'toast' || element.role === 'alert') return true;
  return ['text', 'heading', 'dialog'].includes(element.role) && element.name.length <= 120 && isProblem(element.name);
}

/** The messages that came between two screens, and the fields that turned invalid. */
export function messagesIn({ appeared, changed }: Difference): Element[] {
  const invalid = changed.filter(({ was, now }) => now.invalid && !was.invalid).map(({ now }) => now);
  // In a row that has just come, "Failed" is the status of an order or the title of a book.
  const fresh = new Set(appeared);
  const isData = (element: Element) => {
    const row = element.role === 'alert' ? undefined : rowOf(element);
    return row !== undefined && contentOf(row).every((cell) => !labelOf(cell) || fresh.has(cell));
  };
  return [...appeared.filter((element) => isMessage(element) && !isData(element)), ...invalid];
}

/** The states that a description leaves out when they are off. */
const FLAGS = ['selected', 'disabled', 'invalid'] as const;
const PROMINENT = ['alert', 'toast', 'dialog', 'heading'];

function prominentFirst(elements: Element[]): Element[] {
  return elements.toSorted((a, b) => Number(PROMINENT.includes(b.role)) - Number(PROMINENT.includes(a.role)));
}

export function describeDifference(difference: Difference): string {
  const { appeared, vanished, changed } = difference;
  const nowChanged = changed.slice(0, 3).map(({ was, now }) => {
    const lost = FLAGS.filter((flag) => was[flag] && !now[flag]).map((flag) => `no longer ${flag}`);
    return shorten(describeElement(now, lost), 100);
  });
  const parts = [
    changed.length && `changed: ${nowChanged.join(', ')}${changed.length > 3 ? ` and ${changed.length - 3} more` : ''}`,
    appeared.length && `appeared: ${describeSome(prominentFirst(appeared), 5)}`,
    vanished.length && `gone: ${describeSome(prominentFirst(vanished), 3)}`,
  ];
  return parts.filter(Boolean).join('; ') || 'nothing changed';
}
