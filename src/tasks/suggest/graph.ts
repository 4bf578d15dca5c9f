import type { Risk } from '../../core/risk.js';
import type { Pattern } from '../../screen/pattern.js';
import type { Role } from '../../screen/screen.js';

export interface Control {
  role: Role;
  name: Pattern;
  /** Texts of the rows or sections that it is in. */
  in: Pattern[];
  isUsed: boolean;
  /** For a tab: its screen is under it, so a tap there does nothing. */
  isSelected?: boolean | undefined;
  risk?: Risk | undefined;
}

/** A screen of the app. `Screen` is what a device shows at one moment. */
export interface View {
  /** Unique in its graph. */
  name: string;
  title: Pattern | undefined;
  controls: Control[];
  /** The goal of a flow that has been there, which proves that there is a way. */
  visitor?: string | undefined;
}

export interface Edge {
  from: View;
  to: View;
  /** Such as `Tap button "Wallet"`. */
  step: string;
  control?: Control | undefined;
  /** A recorded goal that goes just this way. */
  goal?: string | undefined;
  risk?: Risk | undefined;
}

export interface Graph {
  /** Its platform, and any app, locale and variant. */
  scope: string;
  /** Its locale and variant, if it has any. Graphs of one edition may share a task. */
  edition?: string;
  views: View[];
  edges: Edge[];
  start: View;
  /** What the reader should know about how it was made. */
  notes: string[];
}

export type Ways = Map<View, Edge[]>;

function spread(ways: Ways, edges: Edge[]): Ways {
  // A Map's iterator also visits what is added on the way, which makes this a breadth-first search.
  for (const [view, way] of ways)
    for (const edge of edges) if (edge.from === view && !ways.has(edge.to)) ways.set(edge.to, [...way, edge]);
  return ways;
}

/** A short way to each screen that has one, the nearest first. It takes a risky step only where it must. */
export function waysOf({ start, edges }: Pick<Graph, 'start' | 'edges'>): Ways {
  const safe = edges.filter(({ risk }) => !risk);
  return spread(spread(new Map([[start, []]]), safe), edges);
}

export type Standing = 'start' | 'reachable' | 'no known way' | 'unreachable';

export function standingOf(view: View, ways: Ways): Standing {
  const way = ways.get(view);
  if (way) return way.length ? 'reachable' : 'start';
  return view.visitor ? 'no known way' : 'unreachable';
}

/** The screens in the order in which one comes to them, and then those with no way. */
export function inOrder({ views }: Graph, ways: Ways): View[] {
  return [...new Set([...ways.keys(), ...views])];
}
