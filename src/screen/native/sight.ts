// The first pass: leaves out what is hidden, off the screen, outside its area or behind a dialog.
import { area, intersect, type Rect } from '../../core/geometry.js';
import { isControl } from '../screen.js';
import { around, overlap, whole } from './rects.js';
import { find, isGroup, outermost, viewOf, type Scene, type View } from './view.js';

export function inSight({ views, size, keyboard }: Scene): View[] {
  const keep = (siblings: View[], clip: Rect): View[] =>
    siblings.filter((view) => {
      const isInView = overlap(view.bounds, clip);
      // The children of a cell that is out of view have frames that mean nothing.
      if (!isInView && (view.kind === 'Cell' || view.role === 'area')) return false;
      // iOS calls what the keyboard covers invisible.
      const isSeen = isInView && (!view.isHidden || (keyboard && overlap(keyboard, view.bounds)));
      view.clip = clip;
      if (view.children.length)
        view.children = keep(view.children, view.role === 'area' ? intersect(clip, view.bounds) : clip);
      if (isSeen || (isInView && view.children.length && !isControl(view))) return true;
      Object.assign(view, { role: 'group', name: '', state: {}, trait: undefined });
      return view.children.length > 0;
    });
  return frontmost(overScrim(keep(views, whole(size)), whole(size)));
}

function says({ name, role }: View): boolean {
  return name !== '' || role === 'field';
}

/** Only the last dialog, and what floats over it. */
function frontmost(views: View[]): View[] {
  const dialog = outermost(views, ({ role }) => role === 'dialog').findLast((each) => find([each], says));
  if (!dialog) return views;
  const floating = outermost(views, (view) => view === dialog || view.role === 'toast');
  const popups = views.filter((view) => view.layer > 0 && !find([view], (each) => floating.includes(each)));
  return [dialog, ...floating.filter((view) => view !== dialog), ...popups];
}

/** A view that takes the taps of the whole screen hides what was drawn before it: a sheet's scrim, or a page on a page. */
function overScrim(views: View[], screen: Rect): View[] {
  const isScrim = ({ trait, bounds }: View) => trait === 'listener' && area(bounds) > area(screen) * 0.8;
  const scrimIn = (view?: View): View | undefined =>
    !view || isScrim(view) ? view : isGroup(view) ? scrimIn(view.children[0]) : undefined;
  const visit = (siblings: View[]): View[] => {
    for (const view of siblings) if (view.children.length && view.role !== 'area') view.children = visit(view.children);
    const at = siblings.length > 1 ? siblings.findLastIndex(scrimIn) : -1;
    const scrim = at > 0 && scrimIn(siblings[at]);
    return scrim && find(siblings.slice(0, at), says)
      ? cover(scrim, siblings.slice(0, at), siblings.slice(at))
      : siblings;
  };
  return visit(views);
}

function cover(scrim: View, behind: View[], front: View[]): View[] {
  const content = outermost(front, (view) => view !== scrim && says(view));
  // With nothing on it, it blocks taps while the app is busy, and the page shows through.
  if (content.length === 0) {
    scrim.layer = 1;
    return [...behind, ...front];
  }
  const isPage = around(content).y < scrim.bounds.y + scrim.bounds.height / 8;
  if (isPage) return [...behind.filter(({ bounds }) => !overlap(bounds, scrim.bounds)), ...front];
  return [viewOf('dialog', scrim.bounds, { children: front, clip: scrim.clip })];
}
