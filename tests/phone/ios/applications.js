// The element at the root of an app, and that of SpringBoard.
import { around } from '../device/geometry.js';
import { modalOf, nested, partsOf } from '../session/widgets.js';
import { element, elementsOf, other, staticText } from './elements.js';

/** The views that a window's controllers put around its content. */
const CONTAINER_DEPTH = 4;

function window(frame, children) {
  return element('Window', frame, { children: children.filter(Boolean) });
}

function buttonsOf({ buttons }, type = 'Button') {
  return buttons.map(({ text, rect }) => element(type, rect, { label: text }));
}

/** UIAlertController: its words and its buttons each lie in a scroll view. */
function alertController(type, frame, parts) {
  const split = parts.findLastIndex((part) => part.type !== 'Button') + 1;
  const section = (children) => {
    const bounds = around(children.map(({ rect }) => rect));
    return children.length > 0 && element('ScrollView', bounds, { children: [other(bounds, children)] });
  };
  const label = parts[0]?.type === 'StaticText' ? parts[0].label : undefined;
  const body = other(frame, [section(parts.slice(0, split)), section(parts.slice(split))]);
  return element(type, frame, { label, children: [other(frame, [body])] });
}

function presented(overlay, frame) {
  const { kind, rect, scroll } = overlay;
  if (kind === 'toast') return other(rect, elementsOf(partsOf(overlay)));
  const parts = elementsOf(scroll ? [{ ...overlay, kind: 'scroller' }] : partsOf(overlay));
  if (kind === 'sheet')
    return other(frame, [other(frame, []), element('Other', rect, { id: overlay.id, children: parts })]);
  return other(frame, [other(frame, []), alertController(kind === 'dialog' ? 'Alert' : 'Sheet', rect, parts)]);
}

function shareSheet(sheet, frame) {
  const [close, ...targets] = buttonsOf(sheet).toReversed();
  const cells = targets.toReversed().map((target) => ({ ...target, type: 'Cell' }));
  const children = [
    element('NavigationBar', sheet.titleRect, {
      id: 'UIActivityContentView',
      children: [staticText(sheet.title, sheet.titleRect)],
    }),
    element('CollectionView', around(cells.map(({ rect }) => rect)), { children: cells }),
    close,
  ];
  return other(frame, [element('Other', sheet.rect, { id: 'ActivityListView', children })]);
}

function filePicker(picker) {
  return alertController('Sheet', picker.rect, [staticText(picker.title, picker.titleRect), ...buttonsOf(picker)]);
}

const SHEETS = { share: shareSheet, files: filePicker };

function keyboardWindow({ rect, buttons }, frame) {
  const done = buttons.find(({ isAccessory }) => isAccessory);
  const key = ({ text, isAction, rect: bounds }) =>
    isAction
      ? element('Button', bounds, { id: text[0].toUpperCase() + text.slice(1), label: text })
      : element('Key', bounds, { label: text });
  const keys = buttons.filter((button) => button !== done).map(key);
  // The bar above the keys covers the app too, but is no part of the keyboard's element.
  const pad = around(keys.map((it) => it.rect));
  const strip = { ...rect, height: pad.y - rect.y };
  const bar = done
    ? element('Toolbar', strip, { label: 'Toolbar', children: buttonsOf({ buttons: [done] }) })
    : element('Other', strip, {
        id: 'SystemInputAssistantView',
        children: [element('Other', strip, { label: 'Typing Predictions' })],
      });
  const keyboard = element('Keyboard', pad, { children: [other(pad, [other(pad, keys)])] });
  return {
    ...window(frame, [other(frame, [element('Other', rect, { id: 'inputView', children: [bar, keyboard] })])]),
    isKeyboard: true,
  };
}

export function application(scene) {
  const {
    app,
    frame: { window: frame },
    content,
    overlays,
    keyboard,
    prompt,
  } = scene;
  const sheet = SHEETS[prompt?.kind]?.(prompt, frame);
  const screen = nested(other(frame, elementsOf(content)), CONTAINER_DEPTH, (child) => other(frame, [child]));
  const layers = [
    { ...screen, isCovered: !!(modalOf(scene) || sheet) },
    ...overlays.map((it) => presented(it, frame)),
    sheet,
  ];
  const children = [window(frame, layers), ...(keyboard ? [keyboardWindow(keyboard, frame)] : [])];
  return element('Application', frame, { label: app.name, bundleId: app.id, pid: app.pid, children });
}

export function springBoard({ frame: { screen }, launcher, prompt, statusBar }) {
  const icons =
    launcher && element('Other', screen, { id: 'Home screen icons', children: buttonsOf(launcher, 'Icon') });
  const status = element('StatusBar', statusBar.rect, { children: [staticText(statusBar.time, statusBar.clock)] });
  const alert =
    ['permission', 'lock'].includes(prompt?.kind) &&
    alertController('Alert', prompt.rect, [staticText(prompt.title, prompt.titleRect), ...buttonsOf(prompt)]);
  const children = [
    window(screen, [icons]),
    window(screen, [status]),
    ...(alert ? [window(screen, [other(screen, [alert])])] : []),
  ];
  return element('Application', screen, { label: ' ', bundleId: 'com.apple.springboard', pid: 58, children });
}
