// Names each control that has no label after the text beside it, and takes that text out of the tree.
import { onOneLine } from '../../../core/geometry.js';
import { isProblem } from '../../problems.js';
import { bottom, inOneColumn, right } from '../rects.js';
import { isToggle, takesLabel, type View } from '../view.js';
import { isWorded } from '../words.js';

/** A label may be followed by a star, a value or a link before its control comes. */
const REACH = 3;
const LONGEST_LABEL = 120;

export function nameByNeighbours(siblings: View[], parent: View): View[] {
  let taken: Set<View> | undefined;
  siblings.forEach((sibling, at) => {
    const control = sibling.role === 'group' ? sibling.children[0] : sibling;
    if (!control || !takesLabel(control)) return;
    // A row that takes taps needs its title too, and shares it with its switch.
    if (parent.trait === 'listener' && isToggle(control)) return;
    const label = candidates(siblings, at, control).find((text) => !taken?.has(text) && labels(text, control));
    if (!label) return;
    (taken ??= new Set()).add(label);
    control.name = label.name;
  });
  return taken ? without(siblings, taken) : siblings;
}

function without(views: View[], taken: Set<View>): View[] {
  return views.flatMap((view) => {
    if (view.role !== 'group' || !view.children.some((child) => taken.has(child))) return taken.has(view) ? [] : [view];
    return view.children.filter((child) => !taken.has(child));
  });
}

/** The texts on the control's own line, then the first on the line above it. */
function candidates(siblings: View[], at: number, control: View): View[] {
  const near = siblings.slice(Math.max(0, at - REACH), at);
  const before = near.slice(near.findLastIndex(takesLabel) + 1).flatMap(captionIn);
  const after = isToggle(control) ? siblings.slice(at + 1, at + 2).flatMap(captionIn) : [];
  const sides = control.role === 'switch' ? [...before, ...after] : [...after, ...before.toReversed()];
  const beside = sides.filter(({ bounds }) => onOneLine(bounds, control.bounds));
  const last = before.at(-1);
  const above = before.filter((text) => last && onOneLine(text.bounds, last.bounds) && isJustAbove(text, control));
  return leadsWheels(control, siblings[at + 1]) ? beside : [...beside, ...above];
}

/** What stands over a line of wheels is about them all, and is often the value that they are set to. */
function leadsWheels(control: View, next: View | undefined): boolean {
  return Boolean(control.state.isWheel && next?.state.isWheel && onOneLine(control.bounds, next.bounds));
}

/** A text, or the first of a title and its explanation. */
function captionIn(view: View): View[] {
  if (view.role === 'text') return [view];
  const isCaption = view.role === 'group' && view.children.every(({ role }) => role === 'text');
  return isCaption ? view.children.slice(0, 1) : [];
}

function isJustAbove({ bounds: text }: View, { bounds: box }: View): boolean {
  const gap = box.y - bottom(text);
  const isAligned = Math.min(Math.abs(text.x - box.x), Math.abs(right(text) - right(box))) < box.height;
  return gap > -text.height / 2 && gap < Math.max(text.height, box.height / 2) && inOneColumn(text, box) && isAligned;
}

function labels({ name }: View, { name: own, state: { hint }, role }: View): boolean {
  if (own || name === hint) return name === (own || hint);
  if (!isWorded(name) || name.length > LONGEST_LABEL) return false;
  // What stands above a field may be the error of the one before.
  if (role === 'field' && (isProblem(name) || /\b(is required|must)\b|[.!]$/i.test(name))) return false;
  // A hint is the label itself, unless it is an example of what to type.
  return !hint || /^\p{Ll}|[@\d]|\.\S|…/u.test(hint) || /[:*]$/.test(name);
}
