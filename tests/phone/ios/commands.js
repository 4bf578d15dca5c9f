// What the XCUITest driver answers.
import { screenshot } from '../device/screenshot.js';
import { notSimulated, oneOf, refusal } from '../refusal.js';
import { first, NO_ALERT, SHARED_COMMANDS, SHARED_METHODS, tapNode } from '../session/commands.js';
import { recordingCommands } from '../session/recording.js';
import { flatten, toXml } from '../session/xml.js';
import { APP_METHODS } from './apps.js';
import { clear, INPUT_METHODS, setValue } from './input.js';
import { SYSTEM_METHODS } from './system.js';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n';

function ofType(root, ...types) {
  return flatten(root).filter(({ type }) => types.includes(type.replace('XCUIElementType', '')));
}

async function source(session, { format = 'xml', excludedAttributes = '' }) {
  if (format !== 'xml') throw notSimulated(`a source in the format '${format}'`);
  if (typeof excludedAttributes !== 'string')
    throw refusal('InvalidArgumentError', 'excludedAttributes must be a string');
  return PROLOGUE + toXml(await session.tree(excludedAttributes.split(',')));
}

async function getScreenshot(session) {
  const scene = await session.phone.glance();
  const outcome = session.phone.screenshots;
  if (outcome === 'fail') throw refusal('UnableToCaptureScreen', 'Cannot take a screenshot within 20000 ms timeout');
  return screenshot(session.phone, scene, { isBlack: outcome === 'black' || !!scene.secrecy });
}

/** The navigation bar's "Back", or else its first button, whatever that does. */
async function back(session) {
  const buttons = ofType(await session.tree(), 'NavigationBar').flatMap((bar) => ofType(bar, 'Button'));
  await tapNode(session, buttons.find(({ attributes }) => attributes.label === 'Back') ?? first(buttons));
}

async function openAlert(session) {
  const alert = ofType(await session.systemTree(), 'Alert')[0] ?? ofType(await session.tree(), 'Alert', 'Sheet')[0];
  if (!alert) throw refusal('NoAlertOpenError', NO_ALERT);
  return alert;
}

/** Accepting is the last button of an alert, and the first of a sheet. It does not read them. */
async function alert(session, { action, buttonLabel }) {
  oneOf(['accept', 'dismiss', 'getButtons'], action, 'action');
  const open = await openAlert(session);
  const buttons = ofType(open, 'Button');
  const labels = buttons.map(({ attributes }) => attributes.label);
  if (action === 'getButtons') return labels;
  const isLast = (action === 'accept') === open.type.endsWith('Alert');
  const button = buttonLabel ? buttons[labels.indexOf(buttonLabel)] : buttons.at(isLast ? -1 : 0);
  if (!button) throw refusal('InvalidElementStateError', `Failed to find button with label '${buttonLabel}' for alert`);
  return tapNode(session, button);
}

export const COMMANDS = {
  ...SHARED_COMMANDS,
  ...recordingCommands({
    options: ['videoType', 'videoQuality', 'videoFps', 'videoFilters', 'videoScale', 'pixelFormat'],
    longest: 4200,
  }),
  back,
  clear,
  getScreenshot,
  setValue,
  getPageSource: (session) => source(session, { excludedAttributes: session.settings.pageSourceExcludedAttributes }),
  getName: async (session, id) => (await session.node(id)).type,
  elementDisplayed: async (session, id) => (await session.node(id)).attributes.visible,
  postAcceptAlert: (session) => alert(session, { action: 'accept' }),
  postDismissAlert: (session) => alert(session, { action: 'dismiss' }),
  getWindowRect(session) {
    session.activeApp();
    return session.phone.frame.window;
  },
  async active(session) {
    return session.reference(first(flatten(await session.tree()).filter(({ widget }) => widget?.isFocused)));
  },
  async getText(session, id) {
    const { value, label } = (await session.node(id)).attributes;
    return value ?? label ?? '';
  },
  async getAlertText(session) {
    const open = await openAlert(session);
    const inButtons = ofType(open, 'Button').flatMap(flatten);
    const texts = ofType(open, 'StaticText').filter((text) => !inButtons.includes(text));
    return texts.map(({ attributes }) => attributes.label).join('\n');
  },
};

/** These go through the host's tools, and so work without WebDriverAgent. */
export const HOST_METHODS = Object.fromEntries(
  ['installApp', 'removeApp', 'isAppInstalled', 'clearKeychains', 'setPermission', 'getPermission', 'simctl'].map(
    (name) => [name, APP_METHODS[name]],
  ),
);

export const METHODS = {
  ...SHARED_METHODS,
  ...APP_METHODS,
  ...INPUT_METHODS,
  ...SYSTEM_METHODS,
  alert,
  source,
  setAppearance: ({ phone }, { style }) =>
    phone.prefer({ isDark: oneOf(['light', 'dark'], style, 'style') === 'dark' }),
  getAppearance: ({ phone }) => ({ style: phone.preferences.isDark ? 'dark' : 'light' }),
  deviceScreenInfo({ phone: { frame } }) {
    const sizeOf = ({ width, height }) => ({ width, height });
    return { screenSize: sizeOf(frame.screen), statusBarSize: sizeOf(frame.statusBar), scale: 3 };
  },
  deviceInfo: ({ phone: { udid, isReal, model, preferences } }) => ({
    name: model.name,
    model: 'iPhone',
    uuid: udid,
    isSimulator: !isReal,
    userInterfaceIdiom: 0,
    userInterfaceStyle: preferences.isDark ? 'dark' : 'light',
    currentLocale: (preferences.locale ?? 'en-US').replace(/-(?=[^-]+$)/, '_'),
    timeZone: preferences.timeZone ?? 'GMT',
  }),
};
