// The name and the state that a node itself declares.
import type { Role } from '../../screen.js';
import { find, viewOf, type View } from '../view.js';
import { isIdentifier, linesOf, oneLine, percentIn, slid, typed } from '../words.js';
import type { Tag } from '../xml.js';
import { is } from './node.js';

type Describe = (view: View, tag: Tag) => void;

const DESCRIBERS: Partial<Record<Role, Describe>> = {
  field,
  slider,
  picker,
  spinner,
  canvas,
  image,
  group: words,
  text: words,
  heading: words,
  alert: words,
  dialog: (view, tag) => (view.name = labelOf(view, tag)),
};

export function describe(view: View, tag: Tag): void {
  (DESCRIBERS[view.role] ?? control)(view, tag);
}

/** React Native apps put their test ids here. One is still the best name for a view that has no other. */
function labelOf(view: View, { attributes }: Tag): string {
  const label = oneLine(attributes['content-desc']);
  if (!isIdentifier(label) || (!attributes.text && view.children.length === 0)) return label;
  view.id ??= label;
  return '';
}

function isMerged({ attributes, children }: Tag): boolean {
  return !attributes.text && attributes['content-desc']?.includes('\n') === true && !find(children, hasText);
}

function hasText({ attributes }: Tag): boolean {
  return Boolean(attributes.text);
}

function words(view: View, tag: Tag): void {
  if (isMerged(tag)) return void view.children.unshift(...linesOf(tag.attributes['content-desc'] ?? '', view));
  const text = oneLine(tag.attributes.text);
  const label = labelOf(view, tag);
  view.name = text || label;
  if (text && label && !label.includes(text)) view.state.hint = label;
  if (view.role === 'group' && view.name && view.children.length === 0) view.role = 'text';
}

function control(view: View, tag: Tag): void {
  const { state } = view;
  if (is(tag, 'checkable') || is(tag, 'checked')) state.checked = is(tag, 'checked');
  if (is(tag, 'selected')) state.selected = true;
  if (isMerged(tag)) return words(view, tag);
  const shown = oneLine(tag.attributes.text);
  const text = view.role === 'switch' && /^(on|off)$/i.test(shown) ? '' : shown;
  const label = labelOf(view, tag);
  view.name = label || text;
  if (text && label !== text && label && view.kind === 'TextView') [view.name, state.hint] = [text, label];
  if (text && text !== view.name) view.children.unshift(viewOf('text', view.bounds, { name: text }));
}

function field(view: View, tag: Tag): void {
  const { text = '', hint, error } = tag.attributes;
  const isHint = is(tag, 'showing-hint') || (text === hint && tag.attributes['showing-hint'] !== 'false');
  view.name = labelOf(view, tag);
  view.state = typed(isHint ? '' : text, is(tag, 'password'));
  const placeholder = oneLine(hint || (isHint ? text : ''));
  if (placeholder) view.state.hint = placeholder;
  if (is(tag, 'focused')) view.state.focused = true;
  if (error) view.children.push(viewOf('alert', view.bounds, { name: oneLine(error) }));
}

function slider(view: View, tag: Tag): void {
  const label = labelOf(view, tag);
  const isValue = percentIn(label) !== undefined;
  view.name = isValue ? '' : label;
  view.state = slid(isValue ? label : oneLine(tag.attributes.text));
}

function picker(view: View, tag: Tag): void {
  const isWheel = view.kind.endsWith('NumberPicker');
  // A wheel shows its neighbouring values as buttons.
  const shown = find([tag], (each) => hasText(each) && !(isWheel && each.kind.endsWith('Button')));
  const value = oneLine(shown?.attributes.text);
  view.name = labelOf(view, tag);
  view.state = isWheel ? { value, isWheel } : { value };
  view.children = isWheel ? [] : view.children.filter(({ name }) => name !== value);
}

/** A bar that says how far it is has that as its text. */
function spinner(view: View, tag: Tag): void {
  const { value } = slid(oneLine(tag.attributes.text));
  view.name = labelOf(view, tag);
  if (!Number.isFinite(Number(value)) || view.bounds.width < 2 * view.bounds.height) return;
  Object.assign(view, { role: 'text', name: view.name || 'Progress', state: { value } });
}

/** The text of a WebView is its page's title, which is not drawn. */
function canvas(view: View, tag: Tag): void {
  if (find(view.children, ({ name, role }) => name !== '' || role !== 'group')) view.role = 'group';
  else view.name = oneLine(tag.attributes.text) || labelOf(view, tag);
}

/** A WebView names a picture that has no `alt` after the end of its address, which may be base64. */
function image(view: View, tag: Tag): void {
  if (isMerged(tag)) return words(Object.assign(view, { role: 'group' }), tag);
  const text = oneLine(tag.attributes.text);
  view.name = labelOf(view, tag) || (/^(?=.*[A-Z]{4})[\w+/=]{16,}$/.test(text) ? '' : text);
}
