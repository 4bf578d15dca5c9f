import { digestIn, type Route } from '../flow.js';
import { isCondition, shareOfLandmarks } from '../start.js';
import { writeCheck } from '../syntax.js';
import { writeRoute } from './format.js';

/** A screen or a file that differs on every run would otherwise add a route to its flow each time. */
const MOST_DIGESTS = 20;

/** A route to add to a flow, or to put in the place of another. */
export interface RouteChange {
  route: Route;
  replaces?: Route;
}

export function isSameRoute(a: Route, b: Route): boolean {
  return JSON.stringify(writeRoute(a)) === JSON.stringify(writeRoute(b));
}

/** Two recordings of one start are rivals, and one is enough. Judgements of different screens are not. */
function occasionOf(route: Route): string {
  const { from, vars, files, claim } = route;
  return JSON.stringify(writeRoute({ from, vars, files, claim, judged: digestIn(route), steps: [], proof: [] }));
}

export function isRival(a: Route, b: Route): boolean {
  return occasionOf(a) === occasionOf(b);
}

export function applyChange(routes: Route[], { route, replaces }: RouteChange): Route[] {
  const isOld = (other: Route) => (replaces && isSameRoute(other, replaces)) || isRival(other, route);
  const at = routes.findIndex(isOld);
  if (at !== -1) return routes.flatMap((other, index) => (index === at ? [route] : isOld(other) ? [] : [other]));
  const judgements = [...routes, route].filter((each) => digestIn(each) ?? each.files);
  return [...routes, route].filter((each) => !judgements.slice(0, -MOST_DIGESTS).includes(each));
}

/**
 * The route that would have been replayed where this one was recorded anew. Its landmarks may differ a little, and
 * left in the file it could still be chosen over the new one.
 */
export function predecessorOf(route: Route, routes: Route[]): Route | undefined {
  const conditionsOf = (each: Route) => occasionOf({ ...each, from: each.from.filter(isCondition) });
  const seen = new Set(route.from.map((check) => JSON.stringify(writeCheck(check))));
  const shareOf = ({ from }: Route) => shareOfLandmarks(from, (check) => seen.has(JSON.stringify(writeCheck(check))));
  return routes
    .filter((other) => conditionsOf(other) === conditionsOf(route) && shareOf(other) > 0.5)
    .sort((a, b) => shareOf(b) - shareOf(a))[0];
}
