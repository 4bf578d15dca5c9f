// An area reaches under the bars at its ends, where nothing shows and a finger cannot scroll it.
import { area, intersect, type Rect } from '../../../core/geometry.js';
import { bottom, overlap, SLACK } from '../rects.js';
import { outermost, type View } from '../view.js';
import { fitsContent, scrollOf } from './scroll.js';

/** Trims each area to the screen and its bars, and says where it has more. */
export function fitAreas(windows: View[], screen: Rect): void {
  const fit = (views: View[], bars: Rect[], isNested: boolean): void => {
    for (const view of outermost(views, ({ role, trait }) => role === 'area' || role === 'dialog' || trait === 'bar')) {
      const isArea = view.role === 'area';
      if (isArea && isNested && fitsContent(view)) view.state.scroll = { more: [] };
      else if (isArea) trim(view, bars.reduce(without, intersect(view.bounds, screen)));
      fit(
        view.children,
        isArea ? bars : barsIn(view.children),
        isArea || view.kind === 'Alert' || view.kind === 'Sheet',
      );
    }
  };
  fit(windows, barsIn(windows), false);
}

function trim(view: View, frame: Rect): void {
  view.state.scroll = scrollOf(view, frame);
  if (area(frame) > 0) view.bounds = frame;
}

function barsIn(views: View[]): Rect[] {
  const bars = outermost(views, ({ trait, role }) => trait === 'bar' || role === 'dialog');
  return bars.filter(({ trait, isHidden }) => trait === 'bar' && !isHidden).map(({ bounds }) => bounds);
}

function without(frame: Rect, bar: Rect): Rect {
  if (!overlap(frame, bar) || bar.width < frame.width - 2 * SLACK) return frame;
  const nearEnd = frame.height / 6;
  if (bar.y - frame.y < nearEnd) return { ...frame, y: bottom(bar), height: bottom(frame) - bottom(bar) };
  // One in the middle, as on the keyboard, only floats.
  return bottom(frame) - bottom(bar) < nearEnd ? { ...frame, height: bar.y - frame.y } : frame;
}
