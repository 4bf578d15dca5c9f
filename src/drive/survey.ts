import { DeviceError, GoalFailedError } from '../core/errors.js';
import { buildScreen, type Element, type Screen, type ScreenNode } from '../screen/screen.js';
import { shiftBetween, stitch } from '../screen/stitch.js';
import type { Operator } from './operator.js';
import { directionsOf, hasMore, isBrowsable, rewind, scrollThrough } from './scroll.js';

/** Whether scrolling would show more of this screen. */
export function isPartial(screen: Screen): boolean {
  return screen.elements.some((element) => isBrowsable(element, screen));
}

/** Refuses a page that may hold more than it tells, where a result speaks of all of it. */
export function expectWhole({ cut }: Screen): void {
  if (cut === undefined) return;
  throw new GoalFailedError(
    `Part of this screen cannot be read, because ${cut}.\n` +
      'So it cannot prove that something is absent, or give a whole list. Ask for something that it shows.',
  );
}

/** The whole page as one tall screen, read by scrolling. It is for looking at: its points are not to be tapped. */
export async function survey(operator: Operator): Promise<Screen> {
  const { screen } = operator;
  if (!isPartial(screen)) return screen;
  const nodes = await unrollAll(operator, screen.roots);
  return buildScreen({ ...screen, nodes, cut: screen.cut ?? operator.screen.cut });
}

async function unrollAll(operator: Operator, elements: Element[]): Promise<ScreenNode[]> {
  const nodes: ScreenNode[] = [];
  for (const element of elements) {
    nodes.push(await (isBrowsable(element, operator.screen) ? unroll(operator, element) : open(operator, element)));
  }
  return nodes;
}

async function open(operator: Operator, element: Element): Promise<ScreenNode> {
  return { ...element, children: await unrollAll(operator, element.children) };
}

async function unroll(operator: Operator, area: Element): Promise<ScreenNode> {
  const [direction] = directionsOf(area);
  // Even from the end it goes back and comes again, as a list may load more only when it is scrolled to its end.
  let last = await rewind(operator, area);
  let page = await open(operator, last);
  for await (const { was, now, expected } of scrollThrough(operator, last, direction)) {
    const shift = shiftBetween(was, now, expected) ?? (now.scroll?.offset && expected);
    if (!shift) throw new DeviceError('The list moved by more than a screen in one scroll, so rows could be missed.');
    page = stitch(page, { was, now: await open(operator, now) }, shift);
    last = now;
  }
  if (hasMore(last, direction) && !last.scroll?.isGuess) {
    throw new GoalFailedError(
      `The screen has more to show, but did not scroll ${direction}, so it cannot be read whole.\nIt may be frozen, or something invisible may lie over it.`,
    );
  }
  return { ...page, scroll: { more: [] } };
}
