// The first pass: from the DOM to drafts. Every wrapper becomes a group here, and `tidy` decides which remain.
import { intersect, union, type Rect } from '../../../../core/geometry.js';
import type { Role } from '../../../../screen/screen.js';
import { boxOf, isDrawn, isHidden, isPageSized, linesOf, originOf, overlaps, viewport } from '../dom/boxes.js';
import { childrenOf, elementsOf, isElement, isTag, shadowOf, styleOf } from '../dom/tree.js';
import { watch, watchRoot } from '../rest/watch.js';
import { clipFor, clipsOf, clipsWithin, scrollOf, scrollOfPage, type Clips } from './areas.js';
import { describe } from './describe.js';
import type { Draft } from './draft.js';
import { isIcon } from './icons.js';
import { idOf } from './ids.js';
import { isBusy } from './messages.js';
import { notesOf } from './pickers.js';
import { kindWithin } from './roles.js';
import { listOf, rowsAmong } from './rows.js';
import { readSentence, sentencePart } from './text.js';

interface Place {
  clips: Clips;
  /** Inside something small that is partly in view. It is read whole, so that it is the same however much shows. */
  whole: boolean;
  /** The control or message that this is a part of. */
  within?: Role;
  /** Collects what is fixed to the screen, and so belongs outside the area around it. */
  floats: Draft[];
}

const LEAVES = new Set<Role | undefined>(['field', 'slider', 'image', 'canvas']);

export function readDocument(page: Document, clip: Rect): Draft[] {
  const { documentElement: element, defaultView: view } = page;
  if (!element || !view) return [];
  watch(view);
  const bounds = intersect(clip, { ...originOf(page), width: view.innerWidth, height: view.innerHeight });
  const place: Place = { clips: clipsOf(bounds), whole: false, floats: [] };
  const children = readChildren(element, place);
  const scroll = scrollOfPage(page);
  return withFloats(
    scroll ? [{ role: 'area', name: '', scroll, element, bounds, clip, children }] : children,
    place.floats,
  );
}

/** A bar fixed to the top is read before the page, and anything else that floats after it. */
function withFloats(drafts: Draft[], floats: Draft[]): Draft[] {
  const isTopBar = ({ bounds, clip, role }: Draft) => role === 'group' && bounds.y <= clip.y && !isPageSized(bounds);
  return [...floats.filter(isTopBar), ...drafts, ...floats.filter((float) => !isTopBar(float))];
}

function readChildren(parent: Element, place: Place): Draft[] {
  const children = childrenOf(parent);
  const lists = place.within ? undefined : rowsAmong(children.filter(isElement), parent);
  const drafts: Draft[] = [];
  const sentence: Text[] = [];
  const endSentence = () => drafts.push(...readSentence(sentence.splice(0), parent, place.clips.flow));
  let open: { rows: Element[]; start: number } | undefined;
  for (const child of children) {
    const rows = isElement(child) ? lists?.get(child) : undefined;
    const part = rows ? undefined : sentencePart(child);
    if (part) sentence.push(...part);
    if (part || !isElement(child)) continue;
    endSentence();
    if (rows) open ??= { rows, start: drafts.length };
    drafts.push(...(rows ? readRow(child, place) : readElement(child, place)));
    if (child !== open?.rows.at(-1)) continue;
    drafts.push({ ...listOf(open.rows, parent), clip: place.clips.flow, children: drafts.splice(open.start) });
    open = undefined;
  }
  endSentence();
  return drafts;
}

function readRow(element: Element, place: Place): Draft[] {
  const box = boxOf(element);
  // This is all that most rows of a long list cost.
  if (box.height > 0 && !overlaps(box, place.clips.flow)) return [];
  const children = readElement(element, place);
  if (children.length === 0) return [];
  const bounds = box.height > 0 ? box : union(children.map((child) => child.bounds));
  return [{ role: 'row', name: '', id: idOf(element), element, bounds, clip: place.clips.flow, children }];
}

function readElement(element: Element, place: Place): Draft[] {
  if (isHidden(element)) return [];
  const { display, position } = styleOf(element);
  if (display === 'contents') return readChildren(element, place);
  if (position !== 'fixed') return readBox(element, place);
  place.floats.push(...readBox(element, { ...place, whole: false, within: undefined }));
  return [];
}

function readBox(element: Element, place: Place): Draft[] {
  const bounds = boxOf(element);
  // The top layer is out of the reach of any ancestor's clip.
  const clips = element.matches(':modal, [popover]') ? clipsOf(viewport()) : place.clips;
  const clip = clipFor(element, clips);
  if (!place.whole && isOutOfView(element, bounds, clip)) return readFloats(element, place);
  const shadow = shadowOf(element);
  if (shadow) watchRoot(shadow);
  const base: Draft = { role: 'group', name: '', id: idOf(element), element, bounds, clip, children: [] };
  if (isTag(element, 'iframe')) return isDrawn(element) ? readFrame(element, base) : [];
  const kind = kindWithin(element, place.within);
  const whole = place.whole || (bounds.height > 0 && !isPageSized(bounds));
  const within = !kind || kind.guessed || kind.role === 'dialog' ? place.within : kind.role;
  const inner = { ...place, clips: clipsWithin(element, bounds, clips), whole, within };
  const children = readContent(base, inner, kind?.role);
  if (isBusy(element) && isDrawn(element)) children.unshift({ ...base, id: undefined, role: 'spinner' });
  if (!kind) return children.length > 0 ? [{ ...base, children }] : [];
  const id = base.id ?? (kind.control && idOf(kind.control));
  return [{ ...base, ...kind, id, parts: linesOf(element), ...describe(kind.control ?? element, kind.role), children }];
}

function readContent(base: Draft, place: Place, role: Role | undefined): Draft[] {
  if (role === 'picker') return notesOf(base.element).flatMap((note) => readElement(note, place));
  if (LEAVES.has(role) || isIcon(base.element) || styleOf(base.element).contentVisibility === 'hidden') return [];
  const scroll = scrollOf(base.element);
  if (!scroll && role !== 'dialog') return readChildren(base.element, place);
  const floats: Draft[] = [];
  const children = readChildren(base.element, { ...place, floats, whole: place.whole && !scroll });
  const area: Draft = { ...base, role: 'area', scroll, bounds: intersect(base.bounds, base.clip), children };
  return withFloats(scroll ? [area] : children, floats);
}

function readFrame(frame: HTMLIFrameElement, base: Draft): Draft[] {
  if (frame.contentDocument) return readDocument(frame.contentDocument, base.clip);
  return [{ ...base, role: 'canvas', ...describe(frame, 'canvas') }];
}

function isOutOfView(element: Element, box: Rect, clip: Rect): boolean {
  if (box.width === 0 || box.height === 0 || overlaps(box, clip)) return false;
  if (styleOf(element).overflow !== 'visible') return true;
  // What overflows it may be in view, as the slides of a carousel's track are.
  const [width, height] = [Math.max(box.width, element.scrollWidth), Math.max(box.height, element.scrollHeight)];
  return !overlaps({ ...box, width, height }, clip);
}

/** Something fixed shows wherever its parent is, as the cookie banner in a footer does. */
function readFloats(parent: Element, place: Place): Draft[] {
  const children = elementsOf(parent);
  // Long lists are spared the search.
  for (const child of children.length > 30 ? [] : children) {
    const { display, position } = styleOf(child);
    if (position === 'fixed') readElement(child, place);
    else if (display !== 'none') readFloats(child, place);
  }
  return [];
}
