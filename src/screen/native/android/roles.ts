import { isControl, type Role } from '../../screen.js';
import { isToggle } from '../view.js';
import type { Tag } from '../xml.js';
import { is } from './node.js';

const BY_CLASS: [RegExp, Role][] = [
  [/EditText$|AutoCompleteTextView$|SearchAutoComplete$/, 'field'],
  [/Switch(Compat|Material)?$|ToggleButton$/, 'switch'],
  [/CheckBox$/, 'checkbox'],
  [/RadioButton$/, 'radio'],
  [/CheckedTextView$/, 'option'],
  [/(SeekBar|Slider|RatingBar)$/, 'slider'],
  [/(Spinner|NumberPicker)$/, 'picker'],
  [/Progress(Bar|Indicator)$/, 'spinner'],
  [/Button$/, 'button'],
  [/\$Tab$|TabView$/, 'tab'],
  [/(Surface|Texture|Video|Web)View$/, 'canvas'],
  [/Image(View)?$/, 'image'],
  [/TextView$/, 'text'],
];

const DIALOG_ID = /^(parentPanel|design_bottom_sheet|grant_dialog)$/;
const TITLE_ID = /^(alertTitle|collapsing_toolbar)$|(toolbar|(?<!search_)action_bar|activity_header|homepage)_title$/;
const ASSERTIVE = '2';

const known = new Map<string, Role>();

function roleOfClass(kind: string): Role {
  const role = known.get(kind) ?? BY_CLASS.find(([pattern]) => pattern.test(kind))?.[1] ?? 'group';
  known.set(kind, role);
  return role;
}

/** Compose gives the state and the tap to a plain view, and the class to an empty child of it. */
function isMarker(tag: Tag): boolean {
  const { attributes, children } = tag;
  if (children.length || attributes.text || attributes['content-desc'] || attributes['resource-id']) return false;
  const role = roleOfClass(tag.kind);
  return (role === 'button' || isToggle({ role })) && !is(tag, 'clickable') && !is(tag, 'checkable');
}

/** The role of a control that says what it is. */
function declared(tag: Tag, own: Role): Role | undefined {
  if (isControl({ role: own }) && own !== 'button') return own;
  if (is(tag, 'password')) return 'field';
  const marker = is(tag, 'clickable') || is(tag, 'checkable') ? tag.children.find(isMarker) : undefined;
  const role = marker ? roleOfClass(marker.kind) : own;
  if (is(tag, 'checkable')) return isToggle({ role }) ? role : 'checkbox';
  return role === 'button' ? role : undefined;
}

export function roleOf(tag: Tag, kind: string, id: string): { role: Role; isListener?: boolean } {
  const own = roleOfClass(kind);
  if (own !== 'group' && own !== 'text' && isMarker(tag)) return { role: 'group' };
  const control = declared(tag, own);
  if (control) return { role: control };
  if (own === 'canvas' || own === 'spinner') return { role: own };
  if (DIALOG_ID.test(id)) return { role: 'dialog' };
  if (is(tag, 'clickable') && !is(tag, 'scrollable') && !isCollection(kind))
    return { role: 'button', isListener: true };
  if (isTouchable(tag, kind)) return { role: 'button', isListener: true };
  if (is(tag, 'heading') || TITLE_ID.test(id)) return { role: 'heading' };
  if (id === 'textinput_error' || tag.attributes['live-region'] === ASSERTIVE) return { role: 'alert' };
  return { role: own };
}

/** Old React Native does not call its buttons clickable. One is a labelled view that a single text fills. */
function isTouchable({ attributes, children: [only, second] }: Tag, kind: string): boolean {
  if (kind !== 'ViewGroup' || !attributes['content-desc'] || second) return false;
  return Boolean(only?.attributes.text) && only?.attributes.bounds === attributes.bounds;
}

export function isCollection(kind: string): boolean {
  return /(Recycler|List|Grid)View$/.test(kind);
}
