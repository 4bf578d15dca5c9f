import { area, intersect, type Point, type Rect } from '../../../../core/geometry.js';
import { encloses, overlaps } from '../dom/boxes.js';
import { lineage } from '../dom/tree.js';
import { coverOf, topmostAt } from './covers.js';
import { everyDraft, isControlRole, type Draft } from './draft.js';

/** `seen` without a point is under something small, or shows only a sliver. */
export interface Reach {
  seen: boolean;
  point?: Point;
}

/** The thinnest strip that a finger can be trusted to hit. */
const FINGER = 10;
const ACROSS = [0.5, 0.25, 0.75, 0.04, 0.96];
const ALONG = [0.5, 0.2, 0.8, 0.04, 0.96];

/** `isTaken` tells of points that already lead to another element. */
export function reach(draft: Draft, isTaken: (point: Point) => boolean): Reach {
  const parts = (draft.parts?.length ? draft.parts : [draft.bounds]).filter((part) => overlaps(part, draft.clip));
  const inner = everyDraft(draft.children).filter(({ role }) => isControlRole(role));
  // A row that is all one button has no other place to be touched.
  const rivals = inner.filter(({ bounds }) => area(bounds) < 0.9 * area(draft.bounds));
  let seen = false;
  let lastResort: Point | undefined;
  for (const part of parts) {
    const shown = intersect(part, draft.clip);
    for (const point of pointsIn(shown, isTaken)) {
      const hit = topmostAt(point);
      const cover = hit && coverOf(draft.element, hit);
      seen ||= !cover?.hides;
      if (cover && (cover.hides || !cover.sheer || isControlRole(draft.role))) {
        if (encloses(cover.box, shown) && (cover.hides || !cover.sheer)) break;
        continue;
      }
      if (isSliver(shown, part)) break;
      if (!hit || !rivals.some(({ element }) => lineage(hit).includes(element))) return { seen, point };
      lastResort ??= point;
    }
  }
  return { seen, point: lastResort };
}

function isSliver(shown: Rect, whole: Rect): boolean {
  return shown.height < Math.min(FINGER, whole.height / 2) || shown.width < Math.min(FINGER, whole.width / 2);
}

/** From the middle outwards. */
function* pointsIn({ x, y, width, height }: Rect, isTaken: (point: Point) => boolean): Generator<Point> {
  // The very edge of something low, peeping out from under a bar, is not worth a tap.
  for (const along of height > 8 * FINGER ? ALONG : ALONG.slice(0, 3)) {
    for (const across of ACROSS) {
      const point = { x: Math.floor(x + width * across), y: Math.floor(y + height * along) };
      while (isTaken(point) && point.x + 2 < x + width) point.x++;
      yield point;
    }
  }
}
