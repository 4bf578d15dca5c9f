import { isControl } from '../../screen.js';
import { areSideBySide } from '../rects.js';
import { find, isToggle, viewOf, type View } from '../view.js';
import type { Tag } from '../xml.js';
import { describe } from './describe.js';
import { boundsOf, idOf, is } from './node.js';
import { isCollection, roleOf } from './roles.js';
import { scrollOf } from './scroll.js';

const TOOLBAR = /(^|_)(toolbar|action_bar)$|Toolbar$|[aA]ppBar$/;
const TAB_BAR = /Tab(Widget|Layout)$|(BottomNavigation|NavigationBar)(Menu)?View$|^(tabs|tab_layout)$/;

export function readView(tag: Tag, parentKind = ''): View {
  const { kind } = tag;
  const id = idOf(tag);
  const { role, isListener } = roleOf(tag, kind, id);
  const children = tag.children.map((child) => readView(child, kind));
  const isHidden = tag.attributes.displayed === 'false' || tag.attributes['visible-to-user'] === 'false';
  const view = viewOf(role, boundsOf(tag), { kind, id: id || undefined, children, isHidden });
  if (children.length) markChildren(view, tag);
  describe(view, tag);
  if (isListener) view.trait = 'listener';
  if (isToggle(view) && !is(tag, 'clickable')) view.trait = 'passive';
  if (isCollection(kind) && !parentKind.includes('Pager')) view.trait = 'collection';
  if (isControl(view)) addFaults(view, tag);
  else if (is(tag, 'scrollable')) {
    view.role = 'area';
    view.state.scroll = scrollOf(view, tag.attributes.actions, parentKind);
  }
  return view;
}

function addFaults({ state }: View, tag: Tag): void {
  if (tag.attributes.enabled === 'false') state.disabled = true;
  if (tag.attributes.error || is(tag, 'content-invalid')) state.invalid = true;
}

/** What a parent makes of its children, and they of it. */
function markChildren(view: View, tag: Tag): void {
  const { kind, id = '', children } = view;
  if (children.some((child) => child.id === 'snackbar_text')) Object.assign(view, { role: 'toast', layer: 1 });
  if (view.role === 'group' && (TOOLBAR.test(id) || TOOLBAR.test(kind))) markTitle(view);
  if (TAB_BAR.test(kind) || TAB_BAR.test(id) || isRowOfTabs(children, tag)) markTabs(children, tag);
  const [page, drawer] = children;
  if (kind === 'DrawerLayout' && page && drawer && isOpen(drawer, page)) drawer.role = 'dialog';
  if (children.length > 1) markOverlay(view, tag);
}

function markTitle({ children }: View): void {
  const title = children.find(({ role, name }) => role === 'text' && name !== '');
  if (title && !find(children, ({ role }) => role === 'heading')) title.role = 'heading';
}

function isOpen(drawer: View, page: View): boolean {
  return !drawer.isHidden && drawer.bounds.width > 0 && drawer.bounds.width < page.bounds.width;
}

function isRowOfTabs(views: View[], { children }: Tag): boolean {
  const [first, second] = views;
  if (!first || !second || children.filter((child) => is(child, 'selected')).length !== 1) return false;
  const takeTaps = children.every((child) => is(child, 'selected') || is(child, 'clickable'));
  return takeTaps && views.every((view) => view === first || areSideBySide(view.bounds, first.bounds));
}

/** The selected tab is often not clickable. */
function markTabs(views: View[], { children }: Tag): void {
  children.forEach((tag, at) => {
    const view = views[at];
    if (!view || isToggle(view) || !(is(tag, 'selected') || view.role === 'button')) return;
    Object.assign(view, { role: 'tab', trait: undefined });
    if (is(tag, 'selected')) view.state.selected = true;
  });
}

/** Children come in reading order. One that fills its parent goes where it is drawn, to tell what it hides. */
function markOverlay(view: View, { children }: Tag): void {
  const orderOf = (at: number) => Number(children[at]?.attributes['drawing-order'] ?? 0);
  const fills = ({ trait, bounds }: View) => trait === 'listener' && bounds.height > view.bounds.height * 0.8;
  if (!view.children.some(fills)) return;
  const drawn = view.children.map((child, at) => ({ child, order: orderOf(at) })).sort((a, b) => a.order - b.order);
  view.children = drawn.map(({ child }) => child);
}
