// Which of a chat's routes go into the project's flows. Saving only adds: what a file has stays as it is.
import type { GoalRecord } from '../../core/record.js';
import type { Flow, FlowKey, Route } from '../../flows/flow.js';
import type { FlowBook } from '../../flows/store/book.js';
import { readFlow } from '../../flows/store/files.js';
import { shownPath } from '../../flows/store/names.js';
import { applyChange, isRival, isSameRoute, type RouteChange } from '../../flows/store/routes.js';

/** A route that the chat has made. */
interface Made {
  route: Route;
  /** Those that it is a heal of, each with whether it takes a model to get here from there. */
  healedFrom: { route: Route; needsModel: boolean }[];
}

/** One flow, as a task left it. */
export interface FlowUse {
  file: string;
  key: FlowKey;
  /** The routes that came from the project. */
  found: Route[];
  made: Made[];
}

export interface NewRoutes extends Pick<FlowUse, 'file' | 'key'> {
  routes: Route[];
}

export interface RoutePlan {
  additions: NewRoutes[];
  /** The files that would not replay as they did in the chat, which only running them can tell. */
  changed: string[];
  /** The files with a route that needed a model's healing. */
  outdated: string[];
}

const among = (routes: Route[], route: Route) => routes.some((other) => isSameRoute(route, other));

async function storedIn(file: string): Promise<Route[]> {
  return (await readFlow(file))?.routes ?? [];
}

/** Follows a chat's book from task to task. */
export class ChatRoutes {
  readonly #book: FlowBook;
  readonly #made = new Map<Route, Made>();

  constructor(book: FlowBook) {
    this.#book = book;
  }

  /** The flows of these goals, which have just passed, and the interruptions that they may have met. */
  usesOf(goals: GoalRecord[]): FlowUse[] {
    const { changes, found } = this.#book;
    const needsModel = goals.some(({ source, usage }) => source === 'healed' && usage.calls > 0);
    for (const change of changes) if (!this.#made.has(change.route)) this.#note(change, needsModel);
    const unread = changes.map(({ file, key }): [string, Flow] => [file, { key, routes: [] }]);
    return [...new Map([...unread, ...found])]
      .filter(([file, { key }]) => key.kind === 'interruptions' || goals.some(({ flow }) => flow === shownPath(file)))
      .map(([file, { key, routes: stored }]) => {
        const routes = changes.filter((change) => change.file === file).reduce(applyChange, stored);
        const made = routes.flatMap((route) => this.#made.get(route) ?? []);
        return { file, key, made, found: routes.filter((route) => !this.#made.has(route)) };
      });
  }

  /** Has the chat replay the project's routes again where it has gone by its own, as a saved test would. */
  async yieldToProject(): Promise<void> {
    for (const change of this.#book.changes) {
      const stored = await storedIn(change.file);
      const forebears = this.#made.get(change.route)?.healedFrom ?? [];
      if (stored.some((other) => isRival(change.route, other)) || forebears.some(({ route }) => among(stored, route)))
        this.#book.drop(change);
    }
  }

  /** Drops what the chat has made for these goals' flows. False if that was nothing. */
  forget(uses: FlowUse[]): boolean {
    const files = uses.filter(({ key }) => key.kind !== 'interruptions').map(({ file }) => file);
    const changes = this.#book.changes.filter(({ file }) => files.includes(file));
    for (const change of changes) this.#book.drop(change);
    return changes.length > 0;
  }

  #note({ route, replaces }: RouteChange, needsModel: boolean): void {
    const older = replaces ? [{ route: replaces, needsModel }, ...(this.#made.get(replaces)?.healedFrom ?? [])] : [];
    const healedFrom = older.map((each) => ({ ...each, needsModel: needsModel || each.needsModel }));
    this.#made.set(route, { route, healedFrom });
  }
}

function differs(stored: Route[], { found, made }: FlowUse): boolean {
  const known = [...found, ...made.flatMap((each) => [each, ...each.healedFrom]).map(({ route }) => route)];
  return found.some((route) => !among(stored, route)) || stored.some((route) => !among(known, route));
}

async function planFlow(first: FlowUse, uses: FlowUse[]): Promise<RoutePlan> {
  const { file, key } = first;
  const stored = await storedIn(file);
  const routes: Route[] = [];
  let [isChanged, isOutdated] = [uses.some((use) => differs(stored, use)), false];
  for (const { route, healedFrom } of uses.flatMap(({ made }) => made)) {
    const all = [...stored, ...routes];
    if (among(all, route)) continue;
    // A test replays the older route, and heals it as the chat did. That is free unless it takes a model.
    const older = healedFrom.find((each) => among(all, each.route));
    if (older?.needsModel && among(stored, older.route)) isOutdated = true;
    else if (older ? older.needsModel : all.some((other) => isRival(route, other))) isChanged = true;
    else if (!older) routes.push(route);
  }
  return {
    additions: routes.length ? [{ file, key, routes }] : [],
    changed: isChanged ? [shownPath(file)] : [],
    outdated: isOutdated ? [shownPath(file)] : [],
  };
}

/** `uses` are those of the tasks to save, in order. */
export async function planRoutes(uses: FlowUse[]): Promise<RoutePlan> {
  const firsts = uses.filter((use) => use === uses.find(({ file }) => file === use.file));
  const ofFlow = (first: FlowUse) => uses.filter(({ file }) => file === first.file);
  const plans = await Promise.all(firsts.map((first) => planFlow(first, ofFlow(first))));
  return {
    additions: plans.flatMap(({ additions }) => additions),
    changed: plans.flatMap(({ changed }) => changed),
    outdated: plans.flatMap(({ outdated }) => outdated),
  };
}
