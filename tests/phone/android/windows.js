// The windows of a scene. A window is the view at its root, with the package that it belongs to.
import { around } from '../device/geometry.js';
import { modalOf, partsOf } from '../session/widgets.js';
import { layout, view, viewsOf } from './views.js';

const SYSTEM_UI = 'com.android.systemui';
const GBOARD = 'com.google.android.inputmethod.latin';
const LAUNCHER = 'com.google.android.apps.nexuslauncher';
/** The permission controller's ids keep this package even in Google's build. */
const PERMISSION_IDS = 'com.android.permissioncontroller:id/';

/** `id` holds `children`, and is as large as they are. */
function panel(type, id, children) {
  const parts = children.filter(Boolean);
  return parts.length > 0 && view(type, around(parts.map(({ rect }) => rect)), { id, children: parts });
}

function decor(owner, bounds, children) {
  const content = view('FrameLayout', bounds, { id: 'android:id/content', children: children.filter(Boolean) });
  return { ...layout('FrameLayout', bounds, [layout('LinearLayout', bounds, [content])]), owner };
}

function activity({ app, frame, content }) {
  const root = layout('android.view.ViewGroup', frame.app, viewsOf(content));
  return decor(app.id, frame.window, [view('LinearLayout', frame.app, { id: 'action_bar_root', children: [root] })]);
}

function choiceList(choices, { rect, scroll } = { rect: around(choices.map((it) => it.rect)) }) {
  const item = (choice) => ({
    ...viewsOf([choice])[0],
    type: choice.kind === 'button' ? 'android.widget.TextView' : 'android.widget.CheckedTextView',
    id: 'android:id/text1',
  });
  return view('ListView', rect, { id: 'android:id/select_dialog_listview', scroll, children: choices.map(item) });
}

function dialogContent(parts, dialog) {
  const isChoice = ({ kind }) => kind === 'radio';
  if (parts.length > 0 && parts.every(isChoice)) return [choiceList(parts, dialog.scroll && dialog)];
  return parts.map((part, index) => {
    if (part.kind === 'scroller' && partsOf(part).every(isChoice)) return choiceList(partsOf(part), part);
    const [node] = viewsOf([part]);
    return index === 0 && part.kind === 'text' ? { ...node, id: node.id ?? 'android:id/message' } : node;
  });
}

/** The last button is the positive one, `button1`. */
function alertDialog(dialog, { app }) {
  const parts = partsOf(dialog);
  const title = parts[0]?.isHeading ? parts.shift() : undefined;
  const buttons = parts.splice(Math.max(parts.findLastIndex(({ kind }) => kind !== 'button') + 1, parts.length - 3));
  const numbered = viewsOf(buttons).map((node, index) => ({
    ...node,
    id: `android:id/button${buttons.length - index}`,
  }));
  const heading = title && view('TextView', title.rect, { id: 'android:id/alertTitle', text: title.text });
  const children = [
    panel('LinearLayout', 'android:id/topPanel', [panel('LinearLayout', 'android:id/title_template', [heading])]),
    panel('FrameLayout', 'android:id/contentPanel', dialogContent(parts, dialog)),
    panel('ScrollView', 'android:id/buttonPanel', [panel('LinearLayout', undefined, numbered)]),
  ].filter(Boolean);
  return decor(app.id, dialog.rect, [view('LinearLayout', dialog.rect, { id: 'android:id/parentPanel', children })]);
}

function bottomSheet(sheet, { app, frame }) {
  const children = [
    view('android.view.View', frame.app, { id: 'touch_outside', clickable: true }),
    view('FrameLayout', sheet.rect, { id: 'design_bottom_sheet', children: viewsOf(sheet.children) }),
  ];
  return decor(app.id, frame.window, [view('android.view.ViewGroup', frame.app, { id: 'coordinator', children })]);
}

const PROMPT_IDS = {
  permission: {
    root: `${PERMISSION_IDS}grant_dialog`,
    title: `${PERMISSION_IDS}permission_message`,
    prefix: PERMISSION_IDS,
  },
  crash: { root: 'android:id/parentPanel', title: 'android:id/alertTitle', prefix: 'android:id/' },
  biometric: {
    root: 'com.android.systemui:id/biometric_prompt',
    title: 'com.android.systemui:id/indicator',
    prefix: 'com.android.systemui:id/',
  },
  lock: {
    root: 'com.android.systemui:id/keyguard_host_view',
    title: 'com.android.systemui:id/keyguard_message_area',
    prefix: 'com.android.systemui:id/',
  },
  files: {
    root: 'com.google.android.documentsui:id/dir_list',
    title: 'com.google.android.documentsui:id/header_title',
  },
  share: { root: 'android:id/contentPanel', title: 'android:id/content_preview_text' },
};

function promptWindow({ kind, owner, rect, title, titleRect, buttons }) {
  const ids = PROMPT_IDS[kind];
  const button = ({ text, id, rect: bounds }) =>
    id
      ? view('Button', bounds, { id: ids.prefix + id, text, clickable: true })
      : view('LinearLayout', bounds, {
          clickable: true,
          children: [view('TextView', bounds, { id: 'android:id/text1', text })],
        });
  const children = [
    view('TextView', titleRect, { id: ids.title, text: title }),
    panel('LinearLayout', undefined, buttons.map(button)),
  ];
  return decor(owner, rect, [view('LinearLayout', rect, { id: ids.root, children })]);
}

function launcherWindow({ rect, buttons }) {
  const icons = buttons.map(({ text, rect: bounds }) =>
    view('TextView', bounds, { text, description: text, clickable: true }),
  );
  return decor(LAUNCHER, rect, [
    view('ScrollView', rect, { id: 'workspace', children: [layout('android.view.ViewGroup', rect, icons)] }),
  ]);
}

function keyboardWindow({ rect, buttons }) {
  const key = ({ text, isAction, rect: bounds }, index) => {
    const id = isAction ? 'key_pos_ime_action' : `key_pos_${index}`;
    return view('FrameLayout', bounds, {
      id,
      description: text === 'return' ? 'Enter' : text,
      clickable: true,
      isKey: true,
    });
  };
  return decor(GBOARD, rect, [view('FrameLayout', rect, { id: 'android:id/inputArea', children: buttons.map(key) })]);
}

function systemBars({ statusBar: { rect, time, clock, battery }, navigationBar }) {
  const status = [
    view('TextView', clock, { id: 'clock', text: time, description: time }),
    view('LinearLayout', battery, { id: 'battery', description: 'Battery 100 percent.' }),
  ];
  const keys = navigationBar.buttons.map(({ id, text, rect: bounds }) =>
    view('ImageView', bounds, { id, description: text, clickable: true }),
  );
  return [
    layout('FrameLayout', navigationBar.rect, [
      view('FrameLayout', navigationBar.rect, { id: 'navigation_bar_frame', children: keys }),
    ]),
    layout('FrameLayout', rect, [view('FrameLayout', rect, { id: 'status_bar', children: status })]),
  ].map((bar) => ({ ...bar, owner: SYSTEM_UI }));
}

/** What lies under a modal window is not reported, whatever the settings. */
export function activeWindow(scene) {
  if (scene.prompt) return promptWindow(scene.prompt);
  if (scene.launcher) return launcherWindow(scene.launcher);
  const modal = modalOf(scene);
  if (!modal) return activity(scene);
  return (modal.kind === 'dialog' ? alertDialog : bottomSheet)(modal, scene);
}

/** From the top down, as the system lists them. */
export function allWindows(scene) {
  return [...systemBars(scene), ...(scene.keyboard ? [keyboardWindow(scene.keyboard)] : []), activeWindow(scene)];
}
