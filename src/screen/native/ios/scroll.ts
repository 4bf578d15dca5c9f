// Where an area has more, from what lies outside it and from its scroll bars.
import { DIRECTIONS, type Direction, type Rect } from '../../../core/geometry.js';
import type { ScreenNode } from '../../screen.js';
import { bottom, encloses, right, SLACK } from '../rects.js';
import { outermost, type View } from '../view.js';
import { percentIn } from '../words.js';
import type { Tag } from '../xml.js';
import { boundsOf } from './node.js';

type Scroll = NonNullable<ScreenNode['scroll']>;

const AXES = { y: ['up', 'down'], x: ['left', 'right'] } as const;
const BAR_THICKNESS = 40;

/** How far a rectangle reaches out of a frame. */
const BEYOND: Record<Direction, (rect: Rect, frame: Rect) => number> = {
  up: (rect, frame) => frame.y - rect.y,
  down: (rect, frame) => bottom(rect) - bottom(frame),
  left: (rect, frame) => frame.x - rect.x,
  right: (rect, frame) => right(rect) - right(frame),
};

/** Its label is in the phone's language, so it is known by its shape: "Vertical scroll bar, 3 pages", at "0%". */
export function isScrollBar(tag: Tag): boolean {
  const { value, label = '' } = tag.attributes;
  if (!value?.endsWith('%') || tag.kind !== 'Other' || !/[,、，].*\d/.test(label)) return false;
  const { width, height } = boundsOf(tag);
  return Math.min(width, height) <= BAR_THICKNESS;
}

/** What the bars say, or undefined when there is none for an axis that scrolls. */
export function barsOf(tags: Tag[]): Scroll | undefined {
  const bars = tags.map((tag) => {
    const { width, height } = boundsOf(tag);
    const pages = Number(/\d+/.exec(tag.attributes.label ?? '')?.[0]);
    return { axis: AXES[height > width ? 'y' : 'x'], pages, percent: percentIn(tag.attributes.value) ?? 50 };
  });
  const more = bars.flatMap(({ axis: [back, forth], pages, percent }) => [
    ...(percent > 0 && pages > 1 ? [back] : []),
    ...(percent < 100 && pages > 1 ? [forth] : []),
  ]);
  return more.length || bars.some(({ axis }) => axis === AXES.y) ? { more } : undefined;
}

/** Whether it was made as large as its content, as one in another area or in an alert often is. */
export function fitsContent({ kind, state, bounds, children }: View): boolean {
  if (kind === 'CollectionView' || state.scroll?.more.length) return false;
  const frameOf = (child: View) => (kind === 'Table' ? { ...child.bounds, x: bounds.x } : child.bounds);
  const isInside = (child: View) => encloses(bounds, frameOf(child));
  return children.every((child) => isInside(child) && (kind === 'Table' || child.children.every(isInside)));
}

/** `frame` is the part of the area that no bar lies over. */
export function scrollOf(area: View, frame: Rect): Scroll {
  const content = outermost(area.children, ({ role, bounds }) => role !== 'group' && bounds.height > 0);
  const reach = (way: Direction) =>
    content.reduce((most, { bounds }) => Math.max(most, BEYOND[way](bounds, frame)), -1e9);
  const outside = DIRECTIONS.filter((way) => reach(way) > SLACK);
  const isTall = outside.includes('up') || outside.includes('down');
  const told = area.state.scroll?.more;
  const isStrip = frame.width > 4 * frame.height;
  // A sideways stroke can delete a row or go back, so it is guessed only for a lazy strip.
  if (isStrip && !told && outside.length === 0 && area.kind !== 'CollectionView') return { more: [] };
  const isSideways =
    !isTall &&
    area.kind !== 'Table' &&
    (told?.length ? !AXES.y.some((way) => told.includes(way)) : outside.length > 0 || isStrip);
  const [back, forth] = AXES[isSideways ? 'x' : 'y'];
  if (told) {
    const more = [back, forth].filter((way) => told.includes(way) || outside.includes(way));
    // A bar's value is rounded, and content may overhang for good. Either alone is a guess.
    return more.every((way) => told.includes(way) && outside.includes(way)) ? { more } : { more, isGuess: true };
  }
  // A collection view or a lazy stack holds only what is in view, so that nothing outside proves nothing.
  const keepsAll = content.some(({ bounds }) => bounds.y >= bottom(frame));
  const startsInView = area.kind !== 'CollectionView' && area.children.every(({ bounds }) => bounds.y >= area.bounds.y);
  if (isSideways || !startsInView || outside.includes('up')) return { more: [back, forth], isGuess: true };
  if (reach('down') < -frame.height / 4) return { more: [] };
  return { more: keepsAll ? [forth] : [back, forth], isGuess: true };
}
