// A scene as the UiAutomator2 server reports it.
import { intersection } from '../device/geometry.js';
import { activeWindow, allWindows } from './windows.js';

const TOAST_KEPT = 3500;

export function hierarchy(scene, session) {
  const { settings, phone } = session;
  const windows = settings.enableMultiWindows ? allWindows(scene) : [activeWindow(scene)];
  const children = windows.map((root, index) => {
    const place = { session, owner: root.owner, windowId: windowIdOf(root), clip: scene.frame.screen, depth: 1 };
    return snapshot(root, { ...place, index, path: root.owner + place.windowId });
  });
  if (settings.enableNotificationListener && Date.now() - phone.toast?.at < TOAST_KEPT)
    children.push(toast(phone.toast.text, children.length));
  const { width, height } = session.fromPoints(scene.frame.app);
  const rotation = phone.orientation === 'PORTRAIT' ? 0 : 1;
  return { type: 'hierarchy', attributes: { index: 0, class: 'hierarchy', rotation, width, height }, children };
}

/** Any number will do that differs between the windows of a screen and stays while they do. */
function windowIdOf({ owner, rect }) {
  return owner.length * 10 + (rect.y > 0 ? 1 : 0);
}

function toast(text, index) {
  const type = 'android.widget.Toast';
  const attributes = { index, package: 'com.android.settings', class: type, text, displayed: true };
  return { type, key: 'toast', attributes, children: [] };
}

/** Bounds are cut to what shows, and a view of which nothing shows is left out. */
function snapshot(view, place) {
  const { settings } = place.session;
  const shown = intersection(view.rect, place.clip);
  const key = view.key ?? place.path;
  const clip = view.scroll || view.type.endsWith('RecyclerView') || place.depth === 1 ? shown : place.clip;
  const children = (place.depth < settings.snapshotMaxDepth ? childrenOf(view, settings) : [])
    .filter((child) => settings.allowInvisibleElements || intersection(child.rect, clip))
    .map((child, index) => snapshot(child, { ...place, clip, index, depth: place.depth + 1, path: `${key}.${index}` }));
  const attributes = attributesOf(view, shown, place);
  return { type: view.type, key, rect: shown ?? view.rect, widget: view.widget, attributes, children };
}

function isImportant({ text, description, clickable, scroll, checked, type }) {
  return !!(text || description || clickable || scroll) || checked !== undefined || /Bar$|Recycler|WebView/.test(type);
}

function childrenOf(view, settings) {
  if (!settings.ignoreUnimportantViews) return view.children;
  return view.children.flatMap((child) => (isImportant(child) ? [child] : childrenOf(child, settings)));
}

function attributesOf(view, shown, { session, owner, windowId, index }) {
  const { field, scroll, id, clickable = false } = view;
  const { x, y, width, height } = session.fromPoints(shown ?? view.rect);
  return {
    index,
    package: owner,
    class: view.type,
    text: view.text ?? '',
    'content-desc': view.description,
    'resource-id': id && (view.isIdBare || id.includes(':') ? id : `${owner}:id/${id.replaceAll('-', '_')}`),
    checkable: view.checked !== undefined,
    checked: !!view.checked,
    clickable: !!clickable,
    enabled: !view.isDisabled,
    focusable: !!(clickable || scroll || view.isRange || view.selected),
    focused: !!field?.isFocused,
    'long-clickable': !!field,
    password: !!field?.isPassword,
    scrollable: view.scrollable ?? (scroll?.x.max > 0 || scroll?.y.max > 0),
    selected: !!view.selected,
    bounds: `[${x},${y}][${x + width},${y + height}]`,
    displayed: !!shown,
    hint: field?.hint,
    'a11y-important': isImportant(view),
    'screen-reader-focusable': false,
    'input-type': view.inputType,
    'drawing-order': index + 1,
    'showing-hint': !!(field?.isEmpty && field.hint),
    'text-entry-key': !!view.isKey,
    dismissable: false,
    'a11y-focused': false,
    heading: !!view.heading,
    'live-region': view.liveRegion ?? 0,
    'context-clickable': false,
    'max-text-length': field?.maxLength,
    'content-invalid': !!field?.isInvalid,
    error: field?.error,
    actions: session.settings.includeA11yActionsInPageSource ? actionsOf(view) : undefined,
    'window-id': windowId,
  };
}

function actionsOf({ clickable, field, isRange, isDisabled, scroll }) {
  const along = ({ at, max } = {}, back, on) => [
    at > 0 && ['SCROLL_BACKWARD', back],
    at < max - 1 && ['SCROLL_FORWARD', on],
  ];
  const actions = [
    ['SELECT', 'CLEAR_SELECTION', 'ACCESSIBILITY_FOCUS', 'SHOW_ON_SCREEN'],
    clickable && !isDisabled && ['FOCUS', 'CLICK'],
    field && 'SET_TEXT',
    isRange && ['SET_PROGRESS', 'SCROLL_FORWARD', 'SCROLL_BACKWARD'],
    along(scroll?.y, 'SCROLL_UP', 'SCROLL_DOWN'),
    along(scroll?.x, 'SCROLL_LEFT', 'SCROLL_RIGHT'),
  ];
  return [...new Set(actions.flat(2).filter(Boolean))].map((name) => `ACTION_${name}`).join();
}
