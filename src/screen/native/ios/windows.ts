import { area, centre, type Point, type Rect, type Size } from '../../../core/geometry.js';
import { around, bottom, encloses, overlap, right, SLACK, whole } from '../rects.js';
import { find, outermost, viewOf, type Scene, type View } from '../view.js';
import type { Tag } from '../xml.js';
import { fitAreas } from './areas.js';
import { boundsOf } from './node.js';
import { markToasts } from './toasts.js';
import { readView } from './views.js';

const KEYBOARD_PART = /^(SystemInputAssistantView|inputView|Typing Predictions)$/;
const HIDE_KEY = /^(hide keyboard|dismiss)$/i;
const SHEET_MARK = /^(PopoverDismissRegion|Sheet Grabber)$/;

export function readIos(root: Tag, given?: Size): Scene {
  const app = root.name === 'AppiumAUT' ? root.children[0] : root;
  const frame = app && boundsOf(app);
  if (!app || !frame || app.kind === 'Any' || !area(frame)) {
    return { size: given ?? { width: 0, height: 0 }, views: [], covers: [], cut: 'iOS gave no snapshot of the app' };
  }
  const size = { width: right(frame), height: bottom(frame) };
  const shown = (type: string) => (tag: Tag) => tag.kind === type && overlap(boundsOf(tag), whole(size));
  const keys = outermost(app.children, shown('Keyboard')).find(({ attributes }) => attributes.visible !== 'false');
  const holder = keys && app.children.find((window, at) => at > 0 && find([window], (tag) => tag === keys));
  const views = app.children.map((window) => readView(window));
  const covers = outermost(app.children, shown('StatusBar')).map(boundsOf);
  const keyboard = keys && keyboardOf(keys, { app, size });
  const keyboardCloser = keys && keyboard && closerOf(keys, keyboard, views);
  const windows = views.flatMap((view, at) => (app.children[at] === holder ? accessoriesIn(view) : [front(view)]));
  markToasts(windows.filter(({ kind }) => kind === 'Window'));
  fitAreas(windows, whole(size));
  return { size, views: windows, covers, app: app.attributes.bundleId, keyboard, keyboardCloser };
}

/** With the suggestions above the keys, and the strip below them. */
function keyboardOf(keys: Tag, { app, size }: { app: Tag; size: Size }): Rect {
  const frame = boundsOf(keys);
  const parts = outermost(app.children, ({ attributes }) => KEYBOARD_PART.test(attributes.name ?? ''))
    .map((tag) => ({ bounds: boundsOf(tag) }))
    .filter(({ bounds }) => bounds.height > 0 && bounds.y > frame.y - frame.height / 2);
  const all = around([{ bounds: frame }, ...parts]);
  // A toolbar on the keys is the app's, and can be tapped.
  const toolbars = outermost(app.children, (tag) => tag.kind === 'Toolbar').map(boundsOf);
  const y = Math.max(all.y, ...toolbars.map(bottom).filter((edge) => edge <= frame.y + SLACK));
  const isDocked = all.width > size.width * 0.7;
  return isDocked ? { x: 0, y, width: size.width, height: size.height - y } : all;
}

function isToolbar({ kind }: View): boolean {
  return kind === 'Toolbar';
}

/** Of the keyboard's window, only a toolbar is the app's. */
function accessoriesIn(window: View): View[] {
  return outermost([window], isToolbar);
}

/** The Done among the keys is the return key, which submits. */
function closerOf(keys: Tag, keyboard: Rect, windows: View[]): Point | undefined {
  const sitsOnKeys = ({ bounds }: View) => bottom(bounds) >= keyboard.y - 12 && bounds.y < boundsOf(keys).y;
  const bars = outermost(windows, isToolbar).filter(sitsOnKeys);
  const done = find(bars, ({ role, name, id }) => role === 'button' && (name === 'Done' || id === 'Done'));
  const hide = find(keys.children, ({ attributes }) => HIDE_KEY.test(attributes.name ?? ''));
  // Like the keys, it is the device's to press.
  if (done) Object.assign(done, { role: 'group', name: '', children: [] });
  const bounds = done?.bounds ?? (hide && boundsOf(hide));
  return bounds && centre(bounds);
}

/** Each presented screen is a further child of the window, and those behind it stay in the tree. */
function front(window: View): View {
  const isSheetMark = ({ id, name }: View) => SHEET_MARK.test(id ?? name);
  const isScreen = (view: View) =>
    encloses(view.bounds, window.bounds) &&
    find([view], (each) => !each.isHidden && (each.kind === 'NavigationBar' || isSheetMark(each)));
  const top = window.children.findLastIndex(isScreen);
  if (top < 1) return window;
  const children = window.children.slice(top);
  const bar = find(children, ({ kind }) => kind === 'NavigationBar');
  const isSheet = find(children, isSheetMark) ?? (bar && bar.bounds.y > window.bounds.height / 5);
  window.children = isSheet ? [viewOf('dialog', window.bounds, { children })] : children;
  return window;
}
