import { area, intersect, type Point, type Rect } from '../../../../core/geometry.js';
import { encloses, overlaps } from '../dom/boxes.js';
import { coverOf, topmostAt, type Cover } from './covers.js';
import { everyDraft, isControlRole, type Draft } from './draft.js';

/** `seen` without a point is under something small, or shows only a sliver. */
interface Reach {
  seen: boolean;
  point?: Point;
}

interface Known {
  /** Whether a point already leads to another element. */
  isTaken?: (point: Point) => boolean;
  /** Nothing lies over the draft. */
  clear?: boolean;
}

/** The thinnest strip that a finger can be trusted to hit. */
const FINGER = 10;
const ACROSS = [0.5, 0.25, 0.75, 0.04, 0.96];
const ALONG = [0.5, 0.2, 0.8, 0.04, 0.96];

export function reach(draft: Draft, { isTaken, clear }: Known = {}): Reach {
  let seen = false;
  for (const part of draft.parts?.length ? draft.parts : [draft.bounds]) {
    if (!overlaps(part, draft.clip)) continue;
    const shown = intersect(part, draft.clip);
    for (const point of awayFromControls(pointsIn(shown, isTaken), draft)) {
      const cover = clear ? undefined : coverAt(point, draft);
      seen ||= !cover?.hides;
      if (!cover && !isSliver(shown, part)) return { seen, point };
      if (!cover || encloses(cover.box, shown)) break;
    }
  }
  return { seen };
}

/** A link stretched over its card takes the taps that are meant for a control, but is in no text's way. */
function coverAt(point: Point, { element, role }: Draft): Cover | undefined {
  const hit = topmostAt(point);
  const cover = hit && coverOf(element, hit);
  return cover?.sheer && !cover.hides && !isControlRole(role) ? undefined : cover;
}

function isSliver(shown: Rect, whole: Rect): boolean {
  return shown.height < Math.min(FINGER, whole.height / 2) || shown.width < Math.min(FINGER, whole.width / 2);
}

/** From the middle outwards. */
function pointsIn({ x, y, width, height }: Rect, isTaken?: Known['isTaken']): Point[] {
  // The very edge of something low, peeping out from under a bar, is not worth a tap.
  return (height > 8 * FINGER ? ALONG : ALONG.slice(0, 3)).flatMap((along) =>
    ACROSS.map((across) => {
      const point = { x: Math.floor(x + width * across), y: Math.floor(y + height * along) };
      while (isTaken?.(point) && point.x + 2 < x + width) point.x++;
      return point;
    }),
  );
}

/** Puts the points on the controls inside it last: a row that is all one button has no others. */
function awayFromControls(points: Point[], draft: Draft): Point[] {
  const controls = everyDraft(draft.children).filter(({ role }) => isControlRole(role));
  const isOnControl = (point: Point) =>
    controls.some(({ bounds }) => area(intersect(bounds, { ...point, width: 1, height: 1 })) > 0);
  return [...points.filter((point) => !isOnControl(point)), ...points.filter(isOnControl)];
}
