// What the UiAutomator2 driver answers.
import { screenshot } from '../device/screenshot.js';
import { oneOf, refusal } from '../refusal.js';
import { readAppFile } from '../session/app-files.js';
import { first, NO_ALERT, SHARED_COMMANDS, SHARED_METHODS, tapNode } from '../session/commands.js';
import { recordingCommands } from '../session/recording.js';
import { flatten, toXml } from '../session/xml.js';
import { GESTURES, hideKeyboard, pressKey, setText } from './input.js';
import { changePermissions, getPermissions, grantAll } from './permissions.js';
import { SYSTEM_METHODS } from './system.js';

const PROLOGUE = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n";

/** The server writes what is beyond the basic plane, such as emoji, as numeric references. */
function withReferences(xml) {
  return xml.replace(/[\u{10000}-\u{10ffff}]/gu, (character) => `&#${character.codePointAt(0)};`);
}

function javaLocale(tag = 'en-US') {
  const { language, region, script } = new Intl.Locale(tag);
  return `${language}_${region}${script ? `_#${script}` : ''}`;
}

async function getScreenshot(session) {
  const scene = await session.phone.glance();
  const outcome = scene.secrecy ?? session.phone.screenshots;
  if (outcome !== 'fail') return screenshot(session.phone, scene, { isBlack: outcome === 'black' });
  throw refusal(
    'UnableToCaptureScreen',
    "Failed to capture a screenshot. Does the current view have 'secure' flag set?",
  );
}

async function alertNodes(session) {
  const nodes = flatten(await session.tree());
  const root = nodes.find(({ attributes }) => /parentPanel|grant_dialog/.test(attributes['resource-id']));
  if (!root) throw refusal('NoAlertOpenError', NO_ALERT);
  return flatten(root);
}

async function answerAlert(session, pattern, label) {
  const isWanted = ({ text, 'resource-id': id }) => (label ? text === label : pattern.test(id));
  const button = (await alertNodes(session)).find(({ attributes }) => isWanted(attributes));
  if (!button) throw refusal('InvalidElementStateError', 'The expected button cannot be detected on the alert');
  await tapNode(session, button);
}

const acceptAlert = (session, { buttonLabel } = {}) => answerAlert(session, /button1|permission_allow/, buttonLabel);
const dismissAlert = (session, { buttonLabel } = {}) => answerAlert(session, /button2|permission_deny/, buttonLabel);

export const COMMANDS = {
  ...SHARED_COMMANDS,
  ...recordingCommands({ options: ['videoSize', 'bitRate', 'bugReport'], longest: 1800 }),
  getScreenshot,
  getPageSource: async (session) => PROLOGUE + withReferences(toXml(await session.tree())),
  getWindowRect: ({ phone }) => phone.frame.pixels,
  back: ({ phone }) => phone.back(),
  active: async (session) => first(await session.find('xpath', '//*[@focused="true"]')),
  getText: async (session, id) => (await session.node(id)).attributes.text,
  getName: async (session, id) => (await session.node(id)).attributes['content-desc'] ?? null,
  elementDisplayed: async (session, id) => (await session.node(id)).attributes.displayed,
  setValue: (session, text, id) => setText(session, { id, text: [text].flat().join('') }),
  clear: (session, id) => setText(session, { id, text: '', replaces: true }),
  postAcceptAlert: (session) => acceptAlert(session),
  postDismissAlert: (session) => dismissAlert(session),
  async getAlertText(session) {
    const texts = (await alertNodes(session)).filter(({ type }) => type.endsWith('.TextView'));
    return texts.map(({ attributes }) => attributes.text).join('\n');
  },
};

/** These go through adb, and so work without the server on the device. */
export const HOST_METHODS = {
  ...SYSTEM_METHODS,
  changePermissions,
  getPermissions,
  hideKeyboard,
  isKeyboardShown: SHARED_METHODS.isKeyboardShown,
  isLocked: SHARED_METHODS.isLocked,
  getCurrentPackage: ({ phone }) => phone.prompts[0]?.owner ?? phone.front?.id ?? phone.model.home,
  getCurrentActivity: ({ phone }) => (phone.front ? '.MainActivity' : '.NexusLauncherActivity'),
  getDisplayDensity: () => 420,
  queryAppState: (session, { appId }) => session.appState(appId),
  isAppInstalled: ({ phone }, { appId }) => phone.apps.has(appId),
  activateApp: (session, { appId }) => session.phone.activate(session.app(appId)),
  terminateApp: ({ phone }, { appId }) => phone.apps.has(appId) && phone.terminate(phone.apps.get(appId)),
  clearApp: (session, { appId }) => session.phone.clear(session.app(appId)),
  deepLink: (session, { url, package: appId }) => session.openLink(url, appId),
  async installApp({ phone }, { appPath, grantPermissions }) {
    const app = phone.install(readAppFile(appPath, ['.apk', '.apks']));
    await phone.terminate(app);
    if (grantPermissions) grantAll(app);
  },
  async removeApp({ phone }, { appId }) {
    const app = phone.apps.get(appId);
    if (!app || app.isSystem) return false;
    await phone.uninstall(app);
    return true;
  },
  setUiMode({ phone }, { mode, value }) {
    oneOf(['night'], mode, 'mode');
    return phone.prefer({ isDark: oneOf(['yes', 'no', 'auto'], value, 'value') === 'yes' });
  },
  getUiMode: ({ phone }) => (phone.preferences.isDark ? 'yes' : 'no'),
  getSystemBars(session) {
    const bar = (name) => ({ visible: true, ...session.fromPoints(session.phone.frame[name]) });
    return { statusBar: bar('statusBar'), navigationBar: bar('navigationBar') };
  },
};

export const METHODS = {
  ...SHARED_METHODS,
  ...HOST_METHODS,
  ...GESTURES,
  acceptAlert,
  dismissAlert,
  pressKey,
  type: ({ phone }, { text }) => phone.front?.keyboard.insertText(text),
  replaceElementValue: (session, { elementId, text }) => setText(session, { id: elementId, text, replaces: true }),
  performEditorAction({ phone }, { action }) {
    oneOf(['normal', 'unspecified', 'none', 'go', 'search', 'send', 'next', 'done', 'previous'], action, 'action');
    return action === 'next' ? phone.front?.keyboard.press('Tab') : phone.keyboard.enter();
  },
  deviceInfo: ({ phone: { frame, model, preferences } }) => ({
    apiVersion: '34',
    platformVersion: model.version,
    manufacturer: 'Google',
    model: model.name,
    realDisplaySize: `${frame.pixels.width}x${frame.pixels.height}`,
    displayDensity: 420,
    locale: javaLocale(preferences.locale),
    timeZone: preferences.timeZone ?? 'GMT',
  }),
};
