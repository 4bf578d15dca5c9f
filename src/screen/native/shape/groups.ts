import { area, type Size } from '../../../core/geometry.js';
import type { Role } from '../../screen.js';
import { areSideBySide, around, encloses } from '../rects.js';
import { find, isGroup, viewOf, type View } from '../view.js';
import { asItem } from './items.js';

const LARGEST_GROUP = 8;
/** What holds one of these would be a group or not by how much data there is, or by what else is showing. */
const BIG = new Set<Role>(['list', 'row', 'area', 'dialog', 'toast']);

export function holdsMuch(views: View[]): boolean {
  return find(views, ({ role }) => BIG.has(role)) !== undefined;
}

export function group(view: View, screen: Size): View[] {
  const { children, bounds, layer } = view;
  const [only, second] = children;
  if (layer > 0) return [view];
  if (view.name && !repeatsContent(view.name, children)) {
    if (only) return [view];
    return [Object.assign(view, { role: 'text' })];
  }
  view.name = '';
  // An app puts an id on a component, and means the one thing inside it.
  const isPage = area(bounds) > area(screen) / 2;
  if (only && !second && !isPage && encloses(only.bounds, bounds)) only.id ??= view.id;
  if (!second || children.length > LARGEST_GROUP || isPage) return children;
  const isNested = children.some((child) => child.role === 'group' && child.children.some(isGroup));
  return isNested || holdsMuch(children) ? children : [asItem(view)];
}

/** Whether a label is only the content, joined for a screen reader. */
export function repeatsContent(name: string, children: View[]): boolean {
  let rest = name;
  find(children, (child) => {
    if (child.name) rest = rest.replace(child.name, '');
    return rest === '';
  });
  return rest !== name && !/[\p{L}\p{N}]/u.test(rest);
}

export function withoutLoneGroup(children: View[]): View[] {
  const [only, second] = children;
  return only?.role === 'group' && !only.name && !only.layer && !second ? only.children : children;
}

/** Compose and React Native drop the wrapper round a label and its amount, so that only their line joins them. */
export function inPairs(siblings: View[]): View[] {
  if (siblings.length < 3) return siblings;
  const joins = (a?: View, b?: View) => a?.role === 'text' && b?.role === 'text' && areSideBySide(a.bounds, b.bounds);
  const links = siblings.map((view, at) => joins(view, siblings[at + 1]));
  const startsPair = (at: number) => links[at] && !links[at - 1] && !links[at + 1];
  if (!links.includes(true)) return siblings;
  return siblings.flatMap((view, at) => {
    if (!startsPair(at)) return startsPair(at - 1) ? [] : [view];
    const children = siblings.slice(at, at + 2);
    return [asItem(viewOf('group', around(children), { children, clip: view.clip }))];
  });
}
