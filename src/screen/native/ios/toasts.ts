import { bottom, right } from '../rects.js';
import { isWords, ungrouped, type View } from '../view.js';

/** As a part of the window's height. */
const TALLEST = 0.15;

/** iOS has no toast of its own. Apps and libraries add a small view with a few words straight to a window. */
export function markToasts(windows: View[]): void {
  for (const [at, window] of windows.entries()) {
    const overPage = window.children.slice(at === 0 ? 1 : 0);
    for (const view of overPage) if (isToast(view, window)) Object.assign(view, { role: 'toast', layer: 1 });
  }
}

function isToast(view: View, { bounds: window }: View): boolean {
  const { bounds } = view;
  const floats = bounds.x > window.x && right(bounds) < right(window) && bottom(bounds) < bottom(window);
  if (view.role !== 'group' || !floats || bounds.height > window.height * TALLEST) return false;
  const parts = ungrouped(view.children).filter(({ role }) => role !== 'image');
  const others = parts.filter((part) => !isWords(part));
  // It may offer one action, such as Undo.
  return parts.some(isWords) && others.length <= 1 && others.every(({ role }) => role === 'button');
}
