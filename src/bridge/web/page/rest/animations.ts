import { boxOf, overlaps, viewport } from '../dom/boxes.js';
import { inside, isElement, isTag, isText, lineage, styleOf } from '../dom/tree.js';
import { isSpinner, isToast } from '../read/messages.js';

const MOVES =
  /^(transform|translate|scale|rotate|opacity|visibility|clip|inset|top|left|right|bottom|margin|padding|flex|grid|((min|max)[WH]|[wh])(idth|eight))/;
/** A toast's whole life can be one animation, and to wait for its end is to miss the toast. */
const TOAST_EXIT = 600;
/** Pressing a button dims it, where a fade takes a thing to nothing or brings it from there. */
const DIMMED = 0.2;

/** Whether the animation will end, and until then moves, sizes or fades something that would be reported. */
export function disturbs(animation: Animation): boolean {
  if (animation.playState !== 'running' || !isKeyframed(animation.effect)) return false;
  const { target, pseudoElement } = animation.effect;
  const { endTime, localTime } = animation.effect.getComputedTiming();
  const left = Number(endTime) - Number(localTime);
  // The end time of an animation that follows scrolling is a percentage, which is no number either.
  if (!target || !Number.isFinite(left) || !changesLook(animation.effect.getKeyframes())) return false;
  if (pseudoElement) return pseudoElement.startsWith('::view-transition');
  const around = lineage(target);
  if (around.some(isSpinner)) return false;
  if (left > TOAST_EXIT && around.some(isToast) && Number(styleOf(target).opacity) > 0.9) return false;
  return holdsContent(target) ? !isFarAway(target) : isBackdrop(target);
}

function isKeyframed(effect: AnimationEffect | null): effect is KeyframeEffect {
  return effect !== null && 'getKeyframes' in effect;
}

function changesLook(frames: ComputedKeyframe[]): boolean {
  const moved = frames.flatMap((frame) => Object.keys(frame)).filter((property) => MOVES.test(property));
  if (moved.some((property) => property !== 'opacity')) return true;
  return moved.length > 0 && frames.some(({ opacity }) => Number(opacity ?? 1) < DIMMED);
}

function holdsContent(element: Element): boolean {
  const isContent = (node: Node): boolean =>
    isText(node)
      ? node.data.trim() !== ''
      : isElement(node) &&
        (isTag(node, 'input', 'select', 'textarea', 'button', 'img', 'canvas', 'iframe') ||
          node.hasAttribute('tabindex'));
  if (isContent(element)) return true;
  for (const node of inside(element, (child) => !isTag(child, 'style'))) if (isContent(node)) return true;
  return false;
}

/** What is about to slide in starts off screen, though not by more than a screen. */
function isFarAway(element: Element): boolean {
  const [box, { width, height }] = [boxOf(element), viewport()];
  const near = { x: -width, y: -height, width: 3 * width, height: 3 * height };
  return !overlaps({ ...box, width: box.width + 1, height: box.height + 1 }, near);
}

/** It holds nothing, but decides what can be reached. A ripple may be as large, but lets taps through. */
function isBackdrop(element: Element): boolean {
  const { width, height } = boxOf(element);
  return width >= innerWidth && height > innerHeight / 2 && styleOf(element).pointerEvents !== 'none';
}
