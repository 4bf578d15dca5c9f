// The name and the state that an element itself declares.
import type { Role } from '../../screen.js';
import { find, type View } from '../view.js';
import { linesOf, oneLine, slid, typed } from '../words.js';
import type { Tag } from '../xml.js';
import { hasTrait } from './node.js';

type Describe = (view: View, tag: Tag) => void;

const DESCRIBERS: Partial<Record<Role, Describe>> = {
  field,
  switch: toggle,
  checkbox: toggle,
  radio: toggle,
  button: choice,
  tab: choice,
  option: choice,
  text,
  heading: text,
  slider: (view, { attributes }) => (view.state = slid(oneLine(attributes.value))),
  picker: (view, { attributes }) => (view.state = { value: oneLine(attributes.value), isWheel: true }),
  spinner: (view, { attributes }) => (view.isHidden ||= attributes.value === '0'),
  canvas: (view) => {
    if (view.kind === 'WebView' && find(view.children, ({ role }) => role !== 'group')) view.role = 'group';
  },
};

export function describe(view: View, tag: Tag): void {
  DESCRIBERS[view.role]?.(view, tag);
}

/** An empty field gives its placeholder as its value. */
function field(view: View, { attributes }: Tag): void {
  const { value = '', placeholderValue, focused } = attributes;
  view.state = typed(value === placeholderValue ? '' : value, view.kind === 'SecureTextField');
  if (placeholderValue) view.state.hint = oneLine(placeholderValue);
  if (focused === 'true') view.state.focused = true;
}

function toggle(view: View, tag: Tag): void {
  view.state.checked = /^1$|\bchecked/.test(tag.attributes.value ?? '') || hasTrait(tag, 'Selected');
  view.trait = 'passive';
  // SwiftUI wraps the switch and its label in a wider switch, whose middle takes no tap.
  const knob = find(view.children, ({ role }) => role === view.role);
  if (!knob) return;
  view.bounds = knob.bounds;
  knob.role = 'group';
}

function choice(view: View, tag: Tag): void {
  const value = oneLine(tag.attributes.value);
  const isFlag = value === '1' && view.kind !== 'Cell';
  if (isFlag || hasTrait(tag, 'Selected')) view.state.selected = true;
  const isShown = () => find(view.children, ({ name }) => name === value);
  if (value && !isFlag && value !== view.name && !isShown()) view.state.value = value;
  const { label = '' } = tag.attributes;
  if (view.role === 'tab') view.name = view.name.replace(/, tab, \d+ of \d+$/, '');
  else if (label.includes('\n') && view.children.length === 0) {
    Object.assign(view, { name: '', children: linesOf(label, view) });
  }
}

/** A label's value is what it shows, and differs from its name where the app set one for screen readers. */
function text(view: View, { attributes }: Tag): void {
  const value = isCutShort(attributes) ? '' : oneLine(attributes.value);
  if (view.kind.endsWith('Indicator') && view.name) view.state.value = value;
  else if (!view.name) view.name = value || oneLine(attributes.name);
  else if (value && value !== view.name && view.kind !== 'Other' && !/^[1-6]$/.test(value)) {
    view.state.hint = view.name;
    view.name = value;
  }
}

/** A source holds all of a label, but only the first 512 bytes of a value, which may end within a character. */
function isCutShort({ value = '', label = '' }: Tag['attributes']): boolean {
  return value.length > 120 && label.startsWith(value.slice(0, -1));
}
