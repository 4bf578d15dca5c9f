import type { Wording } from '../core/vars.js';
import type { Operator } from '../drive/operator.js';
import { areasOf, hasMore, rewind, seek } from '../drive/scroll.js';
import { holds, unique, type Presence } from '../screen/check.js';
import { isInRow, labelOf, titleOf } from '../screen/context.js';
import { isMessage } from '../screen/diff.js';
import { withAnyDates, withAnyNumbers, withVars } from '../screen/generalize.js';
import { keysAmong } from '../screen/keypad.js';
import { literal } from '../screen/pattern.js';
import { calendarParts } from '../screen/pickers/calendar.js';
import { ancestors, isControl, type Element, type Role, type Screen } from '../screen/screen.js';
import { locate } from '../screen/target.js';
import { localeOf } from '../screen/values/relative.js';
import type { Route } from './flow.js';

const MOST_LANDMARKS = 6;
/** Heavier than another landmark, but lighter than two: a title can be data, such as a product's name. */
const TITLE_WEIGHT = 1.5;
const FORM_ROLES: Role[] = ['field', 'switch', 'picker', 'slider'];

function isScrolled(element: Element): boolean {
  return ancestors(element).some((outer) => hasMore(outer, 'up'));
}

/** Whether it belongs to the screen itself, and not to its data or to the frame that every screen has. */
function isLandmark(element: Element): boolean {
  const { role } = element;
  if (!labelOf(element) || isScrolled(element) || ancestors(element).some(isMessage)) return false;
  if (role === 'tab') return element.selected === true;
  return FORM_ROLES.includes(role) || (['dialog', 'heading', 'button', 'link'].includes(role) && !isInRow(element));
}

/** A few elements that say which screen this is, whatever its data and wherever it is scrolled to. */
export function landmarksOf(screen: Screen, wording: Wording): Presence[] {
  const title = titleOf(screen);
  const scrolls = (element: Element) => ancestors(element).some(({ scroll }) => scroll);
  const rank = (element: Element) => (element === title ? 0 : scrolls(element) ? 2 : 1);
  // A keypad's keys may be shuffled, and would outweigh what tells a PIN's screen from an amount's.
  const keys = keysAmong(screen.elements);
  const dated = calendarParts(screen, localeOf(wording));
  const marks = screen.elements
    .filter((element) => isLandmark(element) && !keys.includes(element) && (element === title || !dated.has(element)))
    .sort((a, b) => rank(a) - rank(b));
  const plain = screen.elements.filter(
    (element) => element.role === 'text' && !isInRow(element) && !isScrolled(element),
  );
  const checks = (marks.length ? marks : plain.slice(0, 3)).map((element): Presence => {
    const text = isControl(element) ? literal(labelOf(element)) : withVars(labelOf(element), wording);
    const name = withAnyNumbers(withAnyDates(text, wording), wording);
    return element.role === 'tab' ? { role: 'tab', name, selected: true } : { role: element.role, name };
  });
  return unique(checks).slice(0, MOST_LANDMARKS);
}

/** A landmark that gives a control's state is a condition: in another state, this is another start. */
export function isCondition({ checked, value }: Presence): boolean {
  return checked !== undefined || value !== undefined;
}

export function shareOfLandmarks(from: Presence[], isThere: (check: Presence) => boolean): number {
  const landmarks = from.filter((check) => !isCondition(check));
  const weightOf = (check: Presence) =>
    check === landmarks[0] && ['heading', 'dialog'].includes(check.role) ? TITLE_WEIGHT : 1;
  const sum = (checks: Presence[]) => checks.reduce((total, check) => total + weightOf(check), 0);
  return sum(landmarks.filter(isThere)) / sum(landmarks);
}

function likeness(from: Presence[], screen: Screen, wording: Wording): number {
  if (from.every(isCondition)) return landmarksOf(screen, wording).length ? 0 : 1;
  return shareOfLandmarks(from, (check) => holds(check, { screen, wording }));
}

export function fitsVars({ vars = {} }: Route, wording: Wording): boolean {
  return Object.entries(vars).every(([name, value]) => wording.vars[name] === value);
}

/** The routes whose start this screen mostly matches, the best first. */
export function routesFrom(screen: Screen, routes: Route[], wording: Wording): Route[] {
  return routes
    .filter((route) => fitsVars(route, wording))
    .map((route) => ({ route, score: likeness(route.from, screen, wording) }))
    .filter(({ score }) => score > 0.5)
    .sort((a, b) => b.score - a.score || b.route.from.length - a.route.from.length)
    .map(({ route }) => route);
}

/** A control that cannot be found at all does not rule the route out. That is a miss, for the replay to report. */
export async function meetsConditions(route: Route, operator: Operator, wording: Wording): Promise<boolean> {
  for (const condition of route.from.filter(isCondition)) {
    const found = await seek(operator, (screen) => locate(screen, condition, wording).length > 0);
    if (found && !holds(condition, { screen: operator.screen, wording })) return false;
  }
  return true;
}

/** Scrolls back to the top, where a page's landmarks are. False when it was there already. */
export async function showTop(operator: Operator): Promise<boolean> {
  const area = areasOf(operator.screen).find((each) => hasMore(each, 'up'));
  if (area) await rewind(operator, area);
  return area !== undefined;
}

/** The screen to record a start from. A page that has scrolled all its landmarks away is scrolled back. */
export async function startScreen(operator: Operator): Promise<Screen> {
  const title = titleOf(operator.screen);
  const landmarks = operator.screen.elements.filter(isLandmark);
  if (landmarks.length < 2 && !(title && landmarks.includes(title))) await showTop(operator);
  return operator.screen;
}
