// The first pass: leaves out what is hidden, off the screen, outside its area or behind a dialog.
import { area, centre, intersect, type Rect } from '../../core/geometry.js';
import { isControl } from '../screen.js';
import { around, contains, encloses, overlap, whole } from './rects.js';
import { find, outermost, viewOf, type Scene, type View } from './view.js';

export function inSight({ views, size, keyboard }: Scene): View[] {
  const keep = (siblings: View[], clip: Rect): View[] =>
    siblings.filter((view) => {
      const isInView = overlap(view.bounds, clip);
      // The children of a cell that is out of view have frames that mean nothing.
      if (!isInView && (view.kind === 'Cell' || view.role === 'area')) return false;
      // iOS calls what the keyboard covers invisible.
      const isSeen = isInView && (!view.isHidden || (keyboard && contains(keyboard, centre(view.bounds))));
      view.clip = clip;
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
  const visit = (siblings: View[]): View[] => {
    for (const view of siblings) if (view.role !== 'area') view.children = visit(view.children);
    const at = siblings.findLastIndex((view) => isScrim(view) || view.children.slice(0, 1).some(isScrim));
    const scrim = siblings[at];
    if (!scrim || at === 0) return siblings;
    const [behind, front] = [siblings.slice(0, at), siblings.slice(at)];
    if (!find(behind, says)) return siblings;
    const content = outermost(front, (view) => !isScrim(view) && says(view));
    if (content.length === 0)
      return siblings.map((view) => (view === scrim ? Object.assign(view, { layer: 1 }) : view));
    const beside = behind.filter(({ bounds }) => !overlap(bounds, scrim.bounds));
    const isPage =
      !encloses({ ...screen, y: screen.height / 5 }, around(content)) && isScrim(scrim) && find(scrim.children, says);
    return [...beside, ...(isPage ? front : [viewOf('dialog', scrim.bounds, { children: front, clip: screen })])];
  };
  return visit(views);
}
