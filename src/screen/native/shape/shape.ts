// The second pass: from the inside out, decides which wrappers mean something and gives things their names.
import { area, type Size } from '../../../core/geometry.js';
import { isControl, type Role } from '../../screen.js';
import { around, bottom, SLACK } from '../rects.js';
import { find, isWords, ungrouped, type View } from '../view.js';
import { control } from './controls.js';
import { group, inPairs, withoutLoneGroup } from './groups.js';
import { joinItems } from './items.js';
import { nameByNeighbours } from './labels.js';
import { inLists, rowsOf } from './rows.js';

type Shaper = (view: View, screen: Size) => View[];

const SHAPES: Partial<Record<Role, Shaper>> = {
  group,
  dialog,
  area: scroller,
  heading: message,
  alert: message,
  toast: message,
  text: words,
  image: words,
};

export function shapeAll(views: View[], screen: Size): View[] {
  const shape = (view: View): View[] => {
    const [only, second] = view.children;
    if (view.trait === 'collection') view.children = arrange(rowsOf(view, shape), view);
    else if (second) view.children = joinItems(inPairs(arrange(inLists(view.children, shape), view)));
    else if (only) view.children = shape(only);
    return isControl(view) ? control(view, screen) : (SHAPES[view.role]?.(view, screen) ?? [view]);
  };
  return views.flatMap(shape);
}

function arrange(siblings: View[], parent: View): View[] {
  return nameByNeighbours(inReadingOrder(siblings), parent);
}

/** A top bar is often drawn last, and so comes last. */
function inReadingOrder(siblings: View[]): View[] {
  const top = (siblings[0]?.bounds.y ?? 0) + SLACK;
  const isAbove = (view: View, at: number) => at > 0 && bottom(view.bounds) <= top;
  if (!siblings.some(isAbove)) return siblings;
  return [...siblings.filter(isAbove), ...siblings.filter((view, at) => !isAbove(view, at))];
}

function words(view: View): View[] {
  const { children, name } = view;
  if (children.length === 0) return name ? [view] : [];
  view.children = [];
  return name && !find(children, (child) => child.name === name) ? [view, ...children] : children;
}

function scroller(view: View): View[] {
  const { scroll } = view.state;
  view.children = withoutLoneGroup(view.children);
  // A list that is loading has not ended, whatever its scroll position says.
  const isLoading = find(view.children.slice(-2), ({ role }) => role === 'spinner');
  if (scroll?.more.length && isLoading && !scroll.more.includes('down') && !scroll.more.includes('right')) {
    view.state.scroll = { more: [...scroll.more, 'down'], isGuess: true };
  }
  return view.state.scroll?.more.length ? [view] : view.children;
}

function message(view: View): View[] {
  const inside = ungrouped(view.children);
  const said = inside.filter(isWords).map(({ name }) => name);
  view.name = said.join(' ') || view.name;
  view.children = inside.filter((child) => !isWords(child));
  if (!view.name) return view.children;
  if (view.role !== 'heading') return [view];
  // A toolbar that is called a heading holds buttons, which are no part of its title.
  const others = view.children;
  view.children = [];
  return others.some(({ name }) => name === view.name) ? others : [view, ...others];
}

function dialog(view: View, screen: Size): View[] {
  const isScrim = ({ trait, bounds, name }: View) => trait === 'listener' && !name && area(bounds) > area(screen) / 2;
  const children = withoutLoneGroup(view.children.filter((child) => !isScrim(child)));
  if (children.length === 0 || find(children, ({ role }) => role === 'dialog')) return children;
  const first = find(children, (child) => isWords(child) || isControl(child) || child.role === 'row');
  const title = find(children, ({ role }) => role === 'heading') ?? (first?.role === 'text' ? first : undefined);
  if (title) title.role = 'heading';
  if (area(view.bounds) >= area(screen)) view.bounds = around(children);
  return [Object.assign(view, { name: title?.name ?? view.name, children })];
}
