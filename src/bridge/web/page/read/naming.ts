// Gives controls their names from the texts in and around them, and takes those texts out of the tree.
import { lineage } from '../dom/tree.js';
import { attribute, named } from '../dom/words.js';
import { everyDraft, isControlRole, isWords, unwrap, type Draft } from './draft.js';
import { iconHint, pictureName } from './icons.js';
import { textOf } from './labels.js';

const LABELLED = new Set(['field', 'checkbox', 'radio', 'switch', 'slider', 'picker']);
const namedBadge = named('badge|count|counter|chip|tag');
const namedForReaders = named('sr-only|visually-hidden');

export function takesLabel({ role }: Draft): boolean {
  return LABELLED.has(role);
}

/** The texts that only repeat the name of the control that they label. */
export function labelTexts(drafts: Draft[]): Set<Draft> {
  const all = everyDraft(drafts);
  const names = new Map(all.flatMap(({ labels = [], name }) => labels.map((label) => [label, name] as const)));
  // A link within a label still needs its own words.
  const linked = new Set(everyDraft(all.filter(({ role }) => role === 'link')));
  const isLabel = ({ role, name, element }: Draft) =>
    role === 'text' && lineage(element).some((around) => names.get(around)?.includes(name));
  return new Set(all.filter((draft) => isLabel(draft) && !linked.has(draft)));
}

/** A control is called by its first main text, so that its name does not change with a price or a count. */
export function nameByContent(control: Draft): Draft {
  const content = unwrap(control.children, 'group');
  const words = content.filter(isWords);
  const main = control.name ? words.find(({ name }) => name === control.name) : mainText(words);
  // A cross or a plus sign says nothing that the label of its button does not.
  const isGlyph = (draft: Draft) => control.name !== '' && isWords(draft) && !/[\p{L}\p{N}]/u.test(draft.name);
  const children = content
    .filter((child) => child !== main && !isGlyph(child))
    .map((child): Draft => (child.role === 'heading' ? { ...child, role: 'text' } : child));
  const name = control.name || main?.name || unseenName(control);
  const hint = control.hint || (name || takesLabel(control) ? undefined : iconHint(control.element));
  return { ...control, name, hint, children };
}

function mainText(words: Draft[]): Draft | undefined {
  const plain = words.filter(({ element }) => !lineage(element).slice(0, 3).some(isBadge));
  const worded = plain.filter(({ name }) => /\p{L}{2}/u.test(name));
  return (
    worded.find(({ role }) => role === 'heading') ??
    worded[0] ??
    plain[0] ??
    words.find(({ name }) => /\p{L}/u.test(name))
  );
}

function isBadge(element: Element): boolean {
  return namedBadge(element) && !element.matches('button, a, [role=button]');
}

function unseenName({ element, role }: Draft): string {
  if (role === 'field' || role === 'picker') return attribute(element, 'title');
  const forReaders = [...element.querySelectorAll('*')].find(namedForReaders);
  return (forReaders && textOf(forReaders)) || pictureName(element) || attribute(element, 'title');
}

/** Names each control that has no label after the text beside it, and drops a text that says a name again. */
export function nameByNeighbours(siblings: Draft[]): Draft[] {
  const taken = new Set<Draft>();
  const renamed = siblings.map((draft, at) => {
    if (!isControlRole(draft.role)) return draft;
    const [before, after] = [siblings[at - 1], siblings[at + 1]];
    const sides = draft.role === 'checkbox' || draft.role === 'radio' ? [after, before] : [before, after];
    const texts = sides.flatMap((side) => (side ? (captionIn(side) ?? []) : [])).filter((text) => !taken.has(text));
    const label = texts.find((text) =>
      draft.name ? repeats(text, draft) : takesLabel(draft) && mayLabel(text, draft),
    );
    if (!label) return draft;
    taken.add(label);
    return { ...draft, name: label.name };
  });
  return renamed.flatMap((draft) => without(draft, taken));
}

/** A text, or the first of a title and its explanation. */
function captionIn(draft: Draft): Draft | undefined {
  if (draft.role === 'group') return draft.children.every(isWords) ? draft.children[0] : undefined;
  return draft.role === 'text' ? draft : undefined;
}

function repeats(text: Draft, control: Draft): boolean {
  return text.name === control.name && (takesLabel(control) || text.element.closest('[aria-hidden=true]') !== null);
}

/** What is written under a control is its help or its error, and what follows a field is its unit. */
function mayLabel({ bounds: text, name }: Draft, { bounds: box, role }: Draft): boolean {
  const under = text.y >= box.y + box.height;
  const follows = role === 'field' && text.x >= box.x + box.width - 1 && text.y + text.height > box.y;
  return /\p{L}/u.test(name) && !under && !follows;
}

function without(draft: Draft, taken: Set<Draft>): Draft[] {
  if (taken.has(draft)) return [];
  if (draft.role !== 'group' || !draft.children.some((child) => taken.has(child))) return [draft];
  return draft.children.filter((child) => !taken.has(child));
}
