// The `mobile:` methods for apps and their permissions.
import { SERVICES } from '../device/prompts.js';
import { notSimulated, oneOf, refusal } from '../refusal.js';

const ANSWERS = { yes: true, no: false, unset: undefined };

/** Only launchApp and terminateApp tell WebDriverAgent whether the tested app should be running. */
function expectToRun({ tested }, bundleId, isExpected) {
  if (tested.id === bundleId) tested.isExpectedToRun = isExpected;
}

function terminateApp(session, { bundleId }) {
  const { phone } = session;
  expectToRun(session, bundleId, false);
  return phone.apps.has(bundleId) && phone.terminate(phone.apps.get(bundleId));
}

async function setPermission(session, { bundleId, access }) {
  session.requireSimulator('Setting permissions');
  const app = session.app(bundleId);
  for (const [service, word] of Object.entries(access)) {
    oneOf(Object.keys(SERVICES), service, 'service');
    const answer = ANSWERS[oneOf(Object.keys(ANSWERS), word.toLowerCase(), 'status')];
    if (answer === undefined) app.permissions.delete(service);
    else app.permissions.set(service, answer);
  }
  if ('location' in access) await session.phone.terminate(app);
}

/** Of simctl, only `privacy reset`. Notifications are not among what it resets. */
function simctl(session, { command, args: [action, service, bundleId] = [] }) {
  session.requireSimulator('Simctl command');
  if (command !== 'privacy' || action !== 'reset') throw notSimulated(`simctl ${command} ${action}`);
  const { permissions } = session.app(bundleId);
  for (const name of service === 'all' ? Object.keys(SERVICES) : [service])
    if (name !== 'notifications') permissions.delete(name);
  return { stdout: '', stderr: '', code: 0 };
}

export const APP_METHODS = {
  setPermission,
  simctl,
  terminateApp,
  activateApp: (session, { bundleId }) => session.phone.activate(session.app(bundleId)),
  queryAppState: (session, { bundleId }) => session.appState(bundleId),
  isAppInstalled: ({ phone }, { bundleId }) => phone.apps.has(bundleId),
  deepLink: (session, { url, bundleId }) => session.openLink(url, bundleId),
  async installApp(session, { app }) {
    await session.phone.terminate(session.phone.install(session.readBuild(app)));
  },
  async launchApp(session, { bundleId, arguments: args = [], environment: env = {} }) {
    await session.phone.activate(session.app(bundleId), { launch: { args, env } });
    expectToRun(session, bundleId, true);
  },
  async removeApp({ phone }, { bundleId }) {
    const app = phone.apps.get(bundleId);
    if (!app || app.isSystem) return false;
    await phone.uninstall(app);
    return true;
  },
  async clearApp(session, { bundleId }) {
    if (session.phone.isReal)
      throw refusal(
        'NotImplementedError',
        'This extension is only supported on simulators. The only known way to clear app data on real devices would be to uninstall the app then perform a fresh install of it.',
      );
    await terminateApp(session, { bundleId });
    await session.phone.clear(session.app(bundleId));
    return true;
  },
  clearKeychains(session) {
    session.requireSimulator('Keychain modification');
    session.phone.keychain.clear();
  },
  activeAppInfo(session) {
    const { id = session.phone.model.home, pid = 58 } = session.activeApp() ?? {};
    return { bundleId: id, pid, name: '', processArguments: { args: [], env: {} } };
  },
  getPermission(session, { bundleId, service }) {
    session.requireSimulator('Getting permission');
    const answer = session.app(bundleId).permissions.get(service);
    return Object.keys(ANSWERS).find((word) => ANSWERS[word] === answer);
  },
  resetPermission: (session, { service }) => void session.activeApp()?.permissions.delete(service),
};
