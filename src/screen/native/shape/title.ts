import type { Size } from '../../../core/geometry.js';
import { isProblem } from '../../problems.js';
import { bottom } from '../rects.js';
import { outermost, type View } from '../view.js';
import { isWorded } from '../words.js';

/** The share of the screen's longer side in which a top bar lies. */
const TOP = 0.15;
const LONGEST_TITLE = 50;

/** Compose, Flutter and React Native seldom mark a title. It is the first text at the top, outside what scrolls. */
export function markTitle(views: View[], { width, height }: Size): void {
  const fixed = outermost(views, ({ role }) => role !== 'group');
  const atTop = fixed.filter(({ bounds }) => bottom(bounds) < Math.max(width, height) * TOP);
  if (atTop.some(({ role }) => role === 'heading')) return;
  const title = atTop.find(({ role, name }) => role === 'text' && isWorded(name));
  if (title && title.name.length <= LONGEST_TITLE && !isProblem(title.name)) title.role = 'heading';
}
