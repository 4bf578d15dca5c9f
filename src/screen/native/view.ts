import type { Point, Rect, Size } from '../../core/geometry.js';
import type { Role, ScreenNode } from '../screen.js';

export type State = Omit<ScreenNode, 'role' | 'name' | 'id' | 'bounds' | 'point' | 'children'>;

/**
 * - A `bar` lies over whatever scrolls beneath it.
 * - The children of a `collection` are rows.
 * - A `listener` is a button only in that it takes taps, which it may do for what it holds.
 * - A `passive` toggle shows the state of the row that takes the tap.
 */
export type Trait = 'bar' | 'collection' | 'listener' | 'passive';

/** A view of either platform, in the shared words. Any mere wrapper is a `group`. The passes change it in place. */
export interface View {
  role: Role;
  name: string;
  id: string | undefined;
  state: State;
  trait: Trait | undefined;
  /** Its class, by which like siblings are known. */
  kind: string;
  bounds: Rect;
  /** The part of the screen in which it can show. */
  clip: Rect;
  /** The platform says that it cannot be seen. Its children speak for themselves. */
  isHidden: boolean;
  /** What floats, such as a toast, is on a higher layer than the page, which is on 0. */
  layer: number;
  children: View[];
}

/** What a platform makes of its source. */
export interface Scene {
  size: Size;
  views: View[];
  /** What lies over the app and is no part of it: the system's bars. */
  covers: Rect[];
  app?: string;
  keyboard?: Rect;
  keyboardCloser?: Point;
  cut?: string;
}

export function viewOf(role: Role, bounds: Rect, rest: Partial<View> = {}): View {
  return {
    role,
    name: rest.name ?? '',
    id: rest.id,
    state: rest.state ?? {},
    trait: rest.trait,
    kind: rest.kind ?? '',
    bounds,
    clip: rest.clip ?? bounds,
    isHidden: rest.isHidden ?? false,
    layer: rest.layer ?? 0,
    children: rest.children ?? [],
  };
}

/** The first in reading order that passes the test, at any depth. */
export function find<T extends { children: T[] }>(trees: T[], test: (each: T) => boolean): T | undefined {
  for (const tree of trees) {
    const found = test(tree) ? tree : find(tree.children, test);
    if (found) return found;
  }
  return undefined;
}

/** All that pass the test, without looking inside those. */
export function outermost<T extends { children: T[] }>(trees: T[], test: (each: T) => boolean, found: T[] = []): T[] {
  for (const tree of trees) {
    if (test(tree)) found.push(tree);
    else if (tree.children.length) outermost(tree.children, test, found);
  }
  return found;
}

export function ungrouped(views: View[]): View[] {
  return outermost(views, ({ role, name }) => role !== 'group' || name !== '');
}

export function isWords({ role }: View): boolean {
  return role === 'text' || role === 'heading';
}

export function isGroup({ role }: View): boolean {
  return role === 'group';
}

export function isToggle({ role }: { role: Role }): boolean {
  return role === 'switch' || role === 'checkbox' || role === 'radio';
}

export function takesLabel(view: View): boolean {
  return isToggle(view) || view.role === 'field' || view.role === 'slider' || view.role === 'picker';
}
