// With `enableMultiWindows` a source has every window, the topmost first: system bars, the keyboard, popups, the app.
import { area, type Rect, type Size } from '../../../core/geometry.js';
import { around, bottom, right, whole } from '../rects.js';
import { find, outermost, viewOf, type Scene, type View } from '../view.js';
import { oneLine } from '../words.js';
import type { Tag } from '../xml.js';
import { boundsOf, idOf, is } from './node.js';
import { readView } from './views.js';

const BAR_BACKGROUND = /^(status|navigation)BarBackground$/;
const BAR_ID = /^(status_bar|navigation_bar_frame|taskbar_container)$/;
const KEYBOARD_PACKAGE = /inputmethod|keyboard|honeyboard|swiftkey|\.ime$/;
/** An activity or a dialog has one of these, and a popup has none. */
const MODAL_ID = /^(content|parentPanel|alertTitle|grant_dialog|design_bottom_sheet)$/;

export function readAndroid(root: Tag, given?: Size): Scene {
  const isToast = (tag: Tag) => tag.kind === 'Toast';
  const all = root.children.filter((tag) => !isToast(tag));
  const backgrounds = all.flatMap(({ children }) => children.filter((tag) => BAR_BACKGROUND.test(idOf(tag))));
  const size = sizeOf(root, [...all, ...backgrounds].map(boundsOf), given);
  const bars = all.filter((window) => isSystemBar(window, size));
  const others = all.filter((window) => !bars.includes(window));
  const keyboard = others.find((window) => isKeyboard(window, others));
  const windows = others.filter((window) => window !== keyboard);
  const front = windows.find((window) => isModal(window, size)) ?? windows.at(-1);
  const popups = front ? windows.slice(0, windows.indexOf(front)).reverse() : [];
  const covers = [...bars, ...backgrounds].map(boundsOf);
  const views = [
    ...(front ? [readFront(front, size, covers)] : []),
    ...popups.map((popup, at) => Object.assign(readView(popup), { layer: at + 1 })),
    ...root.children.filter(isToast).map((tag) => toast(tag, size)),
  ];
  return { size, views, covers, app: front?.attributes.package, keyboard: keyboard && keysOf(keyboard) };
}

/** The root's own size may leave out the system bars, and a dialog's window says little of the screen's. */
function sizeOf({ attributes }: Tag, frames: Rect[], given?: Size): Size {
  const own = { width: Number(attributes.width) || 0, height: Number(attributes.height) || 0 };
  const stated = given ?? own;
  const reach = around(frames.map((bounds) => ({ bounds })));
  if (!area(stated)) return { width: right(reach) + reach.x, height: bottom(reach) + reach.y };
  const isTurned = stated.height > stated.width && (own.width > own.height || right(reach) > stated.width * 1.3);
  const [width, height] = isTurned ? [stated.height, stated.width] : [stated.width, stated.height];
  return { width: Math.max(width, right(reach)), height: Math.max(height, bottom(reach)) };
}

function isSystemBar(window: Tag, size: Size): boolean {
  const bounds = boundsOf(window);
  const isStrip = bounds.height < size.height * 0.15 || bounds.width < size.width * 0.15;
  if (!isStrip) return false;
  return window.attributes.package === 'com.android.systemui' || !!find([window], (tag) => BAR_ID.test(idOf(tag)));
}

/** A keyboard's own settings have its package too, but no app behind them. An app that is busy may give no window. */
function isKeyboard(window: Tag, windows: Tag[]): boolean {
  if (find([window], (tag) => tag.attributes['resource-id'] === 'android:id/inputArea')) return true;
  const owner = window.attributes.package ?? '';
  return KEYBOARD_PACKAGE.test(owner) && windows.some(({ attributes }) => attributes.package !== owner);
}

/** A keyboard's window may be as large as the screen. */
function keysOf(window: Tag): Rect {
  const frame = boundsOf(window);
  const parts = outermost([window], (tag) => idOf(tag) === 'inputArea' || is(tag, 'clickable'));
  if (frame.y > frame.height / 4 || parts.length === 0) return frame;
  const { y } = around(parts.map((tag) => ({ bounds: boundsOf(tag) })));
  return { ...frame, y, height: bottom(frame) - y };
}

function isModal(window: Tag, size: Size): boolean {
  return area(boundsOf(window)) > area(size) * 0.7 || !!find([window], (tag) => MODAL_ID.test(idOf(tag)));
}

function readFront(window: Tag, size: Size, covers: Rect[]): View {
  const view = readView(window);
  const { bounds } = view;
  const floats = (bounds.x > 0 && bounds.y > 0 && right(bounds) < size.width) || bounds.y > size.height * 0.15;
  if (floats) return viewOf('dialog', bounds, { children: [view] });
  const navigation = covers.find(({ y }) => y > bottom(bounds));
  if (navigation) lengthen(view, bottom(bounds), navigation.y);
  return view;
}

/** Some servers cut bounds off at a height that is too short by the system bars, though the app is drawn below it. */
function lengthen(view: View, from: number, to: number): void {
  if (bottom(view.bounds) !== from) return;
  if (view.children.length) view.bounds = { ...view.bounds, height: to - view.bounds.y };
  for (const child of view.children) lengthen(child, from, to);
}

/** It has no bounds, and lets touches through. It is put where Android draws it. */
function toast({ attributes }: Tag, size: Size): View {
  const [x, y] = [Math.round(size.width * 0.1), Math.round(size.height * 0.85)];
  const bounds = { x, y, width: size.width - 2 * x, height: Math.round(size.height * 0.06) };
  return viewOf('toast', bounds, { name: oneLine(attributes.text), kind: 'Toast', clip: whole(size) });
}
