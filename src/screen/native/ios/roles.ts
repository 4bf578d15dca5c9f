import type { Role } from '../../screen.js';
import type { Tag } from '../xml.js';
import { hasTrait, idOf } from './node.js';

/** The nearest ancestor that changes what its content means. */
export type Place = 'page' | 'title' | 'tabs' | 'table' | 'web';

export const PLACES: Partial<Record<string, Place>> = {
  NavigationBar: 'title',
  TabBar: 'tabs',
  SegmentedControl: 'tabs',
  Table: 'table',
  CollectionView: 'table',
  Cell: 'page',
  WebView: 'web',
};

const BY_TYPE: Partial<Record<string, Role>> = {
  Button: 'button',
  Icon: 'button',
  Cell: 'button',
  MenuItem: 'option',
  Link: 'link',
  Tab: 'tab',
  TextField: 'field',
  SecureTextField: 'field',
  SearchField: 'field',
  TextView: 'field',
  Switch: 'switch',
  Toggle: 'switch',
  CheckBox: 'checkbox',
  RadioButton: 'radio',
  Slider: 'slider',
  PickerWheel: 'picker',
  StaticText: 'text',
  PageIndicator: 'text',
  ProgressIndicator: 'text',
  Image: 'image',
  ActivityIndicator: 'spinner',
  Map: 'canvas',
  WebView: 'canvas',
  Alert: 'dialog',
  Sheet: 'dialog',
  Dialog: 'dialog',
  Popover: 'dialog',
  ScrollView: 'area',
  Table: 'area',
  CollectionView: 'area',
};

const BY_TRAIT: [string, Role][] = [
  ['ToggleButton', 'switch'],
  ['Button', 'button'],
  ['Link', 'link'],
  ['Adjustable', 'slider'],
  ['Header', 'heading'],
  ['Image', 'image'],
  ['StaticText', 'text'],
];

export function roleOf(tag: Tag, type: string, place: Place): Role {
  const role = BY_TYPE[type] ?? (type === 'Other' ? roleOfOther(tag, place) : 'group');
  if (role === 'button' && (place === 'tabs' || /, tab, \d+ of \d+$/.test(tag.attributes.label ?? ''))) return 'tab';
  if (role === 'text' && (place === 'title' || hasTrait(tag, 'Header'))) return 'heading';
  if (role === 'text' && hasTrait(tag, 'Button')) return 'button';
  // A card with a heading of its own is there to be read, unless it says otherwise.
  if (type === 'Cell' && !hasTrait(tag, 'Button') && tag.children.some((child) => hasTrait(child, 'Header')))
    return 'group';
  // A text view that holds links is a paragraph.
  if (type === 'TextView' && tag.children.some((child) => child.kind === 'Link')) return 'text';
  return role;
}

/** React Native, Flutter and web pages call almost everything Other. */
function roleOfOther(tag: Tag, place: Place): Role {
  const { label, value = '', accessible } = tag.attributes;
  if (/(^|[-_ ])(toast|snackbar)$/i.test(idOf(tag) ?? '')) return 'toast';
  if (!label) return 'group';
  const told = tag.attributes.traits ? BY_TRAIT.find(([trait]) => hasTrait(tag, trait)) : undefined;
  if (told) return told[1];
  const toggle = /^(checkbox|radio)(?: button)?, (un)?checked/.exec(value)?.[1];
  if (toggle) return toggle === 'radio' ? 'radio' : 'checkbox';
  // The value of a web page's heading is its level.
  if (place === 'web' && /^[1-6]$/.test(value)) return 'heading';
  if (tag.children.length) return accessible === 'true' && place === 'page' ? 'button' : 'group';
  // A table's footer is a sentence, and its header is not.
  if (place === 'table') return /[.。]\s*$/.test(label) ? 'text' : 'heading';
  if (place === 'title') return 'heading';
  return place === 'web' || accessible === 'false' ? 'text' : 'button';
}
