// The second pass: from the inside out, decides which wrappers mean something and gives things their names.
import type { Role } from '../../../../screen/screen.js';
import { isPageSized } from '../dom/boxes.js';
import { invitesTap } from '../dom/handlers.js';
import { hostOf, isTag } from '../dom/tree.js';
import { everyDraft, isControlRole, isWords, unwrap, type Draft } from './draft.js';
import { testIdOf } from './ids.js';
import { labelTexts, nameByContent, nameByNeighbours, takesLabel } from './naming.js';
import { isDeclaredRow } from './rows.js';

const LARGEST_GROUP = 8;
/** What holds one of these would be a group or not by how much data there is, or by what else is showing. */
const TOO_BIG_TO_GROUP = new Set<Role>(['list', 'row', 'area', 'dialog', 'toast']);

const SHAPES: Partial<Record<Role, (draft: Draft) => Draft[]>> = {
  group,
  row,
  dialog,
  heading: message,
  alert: message,
  toast: message,
  spinner: (draft) => [{ ...draft, name: wordsOf(draft.children) || draft.name, children: [] }],
  list: (draft) => (draft.children[0]?.role === 'spinner' ? draft.children : [draft]),
  area: (draft) => [{ ...draft, children: withoutLoneGroup(draft.children) }],
};

export function tidy(drafts: Draft[]): Draft[] {
  const labels = labelTexts(drafts);
  const shape = (draft: Draft): Draft[] => {
    const children = draft.children.filter((child) => !labels.has(child)).flatMap(shape);
    const filled = { ...draft, children: oneSpinner(nameByNeighbours(children)) };
    return (SHAPES[draft.role] ?? (isControlRole(draft.role) ? control : Array.of<Draft>))(filled);
  };
  return drafts.flatMap(shape);
}

/** A skeleton is drawn as many bars, which say one thing. */
function oneSpinner(siblings: Draft[]): Draft[] {
  return siblings.filter(({ role }, at) => role !== 'spinner' || siblings[at - 1]?.role !== 'spinner');
}

function group(draft: Draft): Draft[] {
  const { children, element, bounds } = draft;
  const [only, second] = children;
  if (only && !second) return [withId(only, idThrough(draft, only), element)];
  if (!second || isPageSized(bounds) || bounds.height === 0 || isTag(element, 'html', 'body', 'main')) return children;
  const all = everyDraft(children);
  if (children.length > LARGEST_GROUP || all.some(({ role }) => TOO_BIG_TO_GROUP.has(role))) return children;
  const nested = children.some(
    (child) => child.role === 'group' && child.children.some(({ role }) => role === 'group'),
  );
  return nested ? children : [withId({ ...draft, role: 'group', name: '' }, draft.id, element)];
}

/** Apps put an id on a component or a paragraph, and mean the control or the text inside it. */
function idThrough(wrapper: Draft, only: Draft): string | undefined {
  const { element, bounds } = wrapper;
  if (hostOf(only.element) === element)
    return wrapper.id ?? testIdOf(only.element) ?? (only.role === 'area' ? undefined : only.id);
  const meant = element.localName.includes('-') || only.element === element || testIdOf(element) !== undefined;
  return only.id ?? (meant && !isPageSized(bounds) ? wrapper.id : undefined);
}

/** The id of an input component stays on its field when an error or a button to clear it appears beside that. */
function withId(draft: Draft, id: string | undefined, owner: Element): Draft {
  const [field, another] = draft.children.filter(takesLabel);
  if (draft.role !== 'group' || !owner.localName.includes('-') || !field || another || field.id)
    return { ...draft, id };
  return {
    ...draft,
    id: undefined,
    children: draft.children.map((child) => (child === field ? { ...field, id } : child)),
  };
}

function withoutLoneGroup(children: Draft[]): Draft[] {
  const [only, second] = children;
  return only?.role === 'group' && !second ? only.children : children;
}

function row(draft: Draft): Draft[] {
  const children = unwrap(draft.children, 'group')
    .flatMap((child) => (isWrappedRow(child, draft) ? unwrap([child], 'list', 'row') : [child]))
    .map((child) => (child.id === draft.id && !isControlRole(child.role) ? { ...child, id: undefined } : child));
  // An element that is both a row and a control gives its id to the control alone.
  const id = children.some((child) => child.id === draft.id) ? undefined : draft.id;
  return children.every(({ role }) => role === 'spinner') ? children : [{ ...draft, id, children }];
}

/** A row in a wrapper, as for swiping it, is not a list within a row. */
function isWrappedRow({ role, element, children: [only, second] }: Draft, outer: Draft): boolean {
  return role === 'list' && element === outer.element && !second && (!only || isDeclaredRow(only.element));
}

function dialog(draft: Draft): Draft[] {
  const children = withoutLoneGroup(draft.children);
  const inner = children.find(({ role }) => role === 'dialog');
  if (inner) return children.map((child) => (child === inner ? { ...inner, id: inner.id ?? draft.id } : child));
  const title = everyDraft(children).find(({ role }) => role === 'heading');
  return [{ ...draft, name: title?.name ?? draft.name, children }];
}

function message(draft: Draft): Draft[] {
  const content = unwrap(draft.children, 'group');
  const name = wordsOf(content);
  const children = content.filter((child) => !isWords(child));
  if (name) return [{ ...draft, name, children }];
  return children;
}

function wordsOf(drafts: Draft[]): string {
  return unwrap(drafts, 'group')
    .filter(isWords)
    .map(({ name }) => name)
    .join(' ');
}

function control(draft: Draft): Draft[] {
  return draft.guessed && onlyListens(draft)
    ? group({ ...draft, selected: false, disabled: false, guessed: false })
    : [nameByContent(draft)];
}

/** A wrapper often listens on behalf of the controls or the rows inside it. */
function onlyListens({ children, element }: Draft): boolean {
  const all = everyDraft(children);
  if (all.some((draft) => takesLabel(draft) || TOO_BIG_TO_GROUP.has(draft.role))) return true;
  const content = unwrap(children, 'group');
  const controls = content.filter(({ role }) => isControlRole(role));
  if (controls.length === 0) return false;
  if (!content.some(isWords)) return true;
  const isRoot = element.parentElement === element.ownerDocument.body || element.querySelector('h1') !== null;
  return (isRoot || controls.length > 3) && !invitesTap(element) && !element.hasAttribute('onclick');
}
