import { isControl } from '../../screen.js';
import { find, viewOf, type Trait, type View } from '../view.js';
import { oneLine } from '../words.js';
import type { Tag } from '../xml.js';
import { describe } from './describe.js';
import { boundsOf, idOf } from './node.js';
import { PLACES, roleOf, type Place } from './roles.js';
import { barsOf, isScrollBar } from './scroll.js';

const TRAITS: Partial<Record<string, Trait>> = {
  NavigationBar: 'bar',
  TabBar: 'bar',
  Toolbar: 'bar',
  Table: 'collection',
  CollectionView: 'collection',
};

/** The arrow at the end of a row is a disabled button. One that the app has named, such as "Next month", is a control. */
function isNoise(tag: Tag): boolean {
  const { name, label, enabled } = tag.attributes;
  const type = tag.kind;
  const isArrow =
    name?.startsWith('chevron') === true && (type === 'Image' || (enabled === 'false' && (label ?? name) === name));
  return type === 'StatusBar' || type === 'Keyboard' || isArrow || isScrollBar(tag);
}

export function readView(tag: Tag, place: Place = 'page'): View {
  const { kind } = tag;
  const role = roleOf(tag, kind, place);
  const inner = PLACES[kind] ?? (place === 'title' && role === 'button' ? 'page' : place);
  const parts = tag.children.some(isNoise) ? tag.children.filter((child) => !isNoise(child)) : tag.children;
  const children = parts.map((child) => readView(child, inner));
  const { label, visible, enabled } = tag.attributes;
  // A wrapper's label is its children's joined, or the name of a landmark, and is not drawn.
  const name = role === 'group' || role === 'area' ? '' : oneLine(label);
  const trait = TRAITS[kind] ?? (role === 'button' && (kind === 'Other' || kind === 'Cell') ? 'listener' : undefined);
  const view = viewOf(role, boundsOf(tag), { kind, name, trait, children, id: idOf(tag) });
  view.isHidden = visible === 'false';
  if (trait === 'bar' || role === 'toast') view.layer = 1;
  describe(view, tag);
  if (isControl(view) && enabled === 'false') view.state.disabled = true;
  if (role === 'area') view.state.scroll = barsOf(tag.children.filter(isScrollBar));
  if (kind === 'NavigationBar') keepOneTitle(view);
  return view;
}

/** The title is the text that the bar is named after. Another is a prompt or a subtitle. */
function keepOneTitle(bar: View): void {
  const title = find(bar.children, ({ role, name }) => role === 'heading' && name === bar.id);
  const other = () => find(bar.children, (view) => view.role === 'heading' && view.name !== title?.name);
  if (title) for (let view = other(); view; view = other()) view.role = 'text';
  bar.id = undefined;
}
