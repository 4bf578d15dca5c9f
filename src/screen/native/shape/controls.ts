// Gives a control its name from what it holds.
import { area, onOneLine, type Size } from '../../../core/geometry.js';
import { isControl } from '../../screen.js';
import { encloses } from '../rects.js';
import { find, isToggle, isWords, takesLabel, ungrouped, viewOf, type View } from '../view.js';
import { isIdentifier, isWorded } from '../words.js';
import { group, holdsMuch, repeatsContent } from './groups.js';
import { isItems } from './items.js';

export function control(view: View, screen: Size): View[] {
  const views = view.children.length ? withContent(view, screen) : [view];
  if (view.role === 'tab') showBadge(view);
  return views;
}

/** A tab's value is its badge. As a text of its own, it is checked only by a proof that speaks of it. */
function showBadge(tab: View): void {
  const { value, ...state } = tab.state;
  if (!value) return;
  tab.state = state;
  tab.children.push(viewOf('text', tab.bounds, { name: value, clip: tab.clip }));
}

function withContent(view: View, screen: Size): View[] {
  const content = ungrouped(view.children);
  if (view.trait === 'listener' && onlyListens(view, content, screen)) return dissolve(view, content, screen);
  // A link in a link, or a button's own face.
  const parts = content.some((part) => isTwin(part, view))
    ? content.flatMap((part) => (isTwin(part, view) ? part.children : [part]))
    : content;
  if (view.role === 'tab') partFromBadge(view, parts);
  nameByContent(view, parts);
  for (const part of view.children) if (isToggle(part)) part.name ||= view.name;
  return [view];
}

function isTwin(part: View, { role, name, bounds }: View): boolean {
  return (
    part.role === role &&
    part.name === name &&
    (role === 'link' || encloses(part.bounds, bounds) || part.kind === 'Other')
  );
}

/** A wrapper often listens on behalf of the controls or the rows inside it. */
function onlyListens(view: View, content: View[], screen: Size): boolean {
  const controls = content.filter(isControl);
  if (holdsMuch(content) && holdsMuch(content.filter((part) => !isItems(part)))) return true;
  if (controls.some((each) => takesLabel(each) && !isToggle(each))) return true;
  if (controls.length === 0)
    return content.every(({ role }) => role === 'spinner' || role === 'canvas') && content.length > 0;
  if (controls.length === 1 && controls[0]?.trait === 'passive') return true;
  const fillsIt = controls.some(({ bounds }) => encloses(bounds, view.bounds));
  return fillsIt || (!view.name && !content.some(isWords)) || area(view.bounds) > area(screen) / 2;
}

function dissolve(view: View, content: View[], screen: Size): View[] {
  const toggle = content.find(({ trait }) => trait === 'passive');
  if (toggle) {
    toggle.trait = undefined;
    if (view.state.disabled) toggle.state.disabled = true;
    const title = mainText(content.filter(isWords));
    toggle.name ||= title?.name ?? view.name;
    view.children = content.filter((part) => !isWords(part) || part.name !== toggle.name);
  }
  return group(Object.assign(view, { role: 'group', trait: undefined, state: {} }), screen);
}

/** Material adds a badge to its tab's label: "Cart, 1 new notification". */
function partFromBadge(tab: View, parts: View[]): void {
  const title = parts.find((part) => isWords(part) && tab.name.startsWith(`${part.name}, `));
  if (!title) return;
  tab.state.value = tab.name.slice(`${title.name}, `.length);
  tab.name = title.name;
}

/** A control is called by its first main text, so that its name does not change with a price or a count. */
function nameByContent(view: View, parts: View[]): void {
  const words = parts.filter(isWords);
  const own =
    view.name && words.length && (isIdentifier(view.name) || repeatsContent(view.name, words)) ? '' : view.name;
  const main = own ? undefined : (mainText(words) ?? parts.find(({ role }) => role === 'image'));
  view.name = own || (main?.name ?? '');
  const isGlyph = (part: View) => own !== '' && isWords(part) && !/[\p{L}\p{N}]/u.test(part.name);
  const isSaid = (part: View) =>
    part === main || (!isControl(part) && part.name === view.name && !part.children.length);
  view.children = parts.filter((part) => !isSaid(part) && !isGlyph(part));
  for (const part of view.children) if (part.role === 'heading') part.role = 'text';
}

function mainText(words: View[]): View | undefined {
  const first = words.find(({ name }) => isWorded(name));
  if (!first) return words[0];
  const titled = words.find(({ role, id, name }) => (role === 'heading' || id === 'title') && isWorded(name));
  const leads = ({ name, bounds }: View) => onOneLine(bounds, first.bounds) && !/^\d/.test(name) && isWorded(name);
  return titled ?? words.find(leads) ?? first;
}

/** A row's label for screen readers is often its place in the list, so what it shows names it. */
export function nameAsRow(view: View): void {
  if (view.trait !== 'listener' || !/\b(row|cell|item)\W?\d+$/i.test(view.name)) return;
  const title = mainText(view.children.filter(isWords));
  if (!title || find(view.children, (each) => each.name === view.name)) return;
  view.state.hint = view.name;
  view.name = title.name;
  view.children = view.children.filter((child) => child !== title);
}
