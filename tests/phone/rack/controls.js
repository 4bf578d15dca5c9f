// What a test can do to a phone behind its session's back. Each takes the slot first. See index.js.
import { refusal } from '../refusal.js';

function appOf({ phone }, id) {
  const app = id ? phone.apps.get(id) : phone.front;
  if (!app)
    throw refusal('Error', id ? `${id} is not installed on ${phone.udid}.` : `No app is in front on ${phone.udid}.`);
  return app;
}

async function state({ phone, session, takeovers }) {
  const { keyboard, prompt } = await phone.glance();
  const describe = ({ id, isRunning, launches, permissions }) => [
    id,
    { isRunning, launches, permissions: Object.fromEntries(permissions) },
  ];
  return {
    front: phone.front?.id ?? phone.model.home,
    apps: Object.fromEntries([...phone.apps.values()].map(describe)),
    prompt: prompt?.title,
    isKeyboardShown: !!keyboard,
    keyboardTaps: phone.keyboard.taps,
    orientation: phone.orientation,
    preferences: phone.preferences,
    network: phone.network,
    clipboard: phone.clipboard,
    isEnrolled: phone.sensor.isEnrolled,
    keychain: Object.fromEntries(phone.keychain),
    log: phone.log.entries.map(({ message }) => message),
    session: session && { id: session.id, capabilities: session.capabilities, settings: session.settings },
    isRecording: !!session?.isRecording,
    takeovers,
  };
}

export const CONTROLS = {
  state,
  calls: (slot) => slot.calls,
  clearCalls: (slot) => void (slot.calls = []),
  addFault: (slot, fault) => void slot.faults.push(fault),
  install: ({ phone }, app) => void phone.install(app),
  launch: (slot, id) => slot.phone.activate(appOf(slot, id)),
  goHome: ({ phone }) => phone.goHome(),
  setLocked: ({ phone }, isLocked) => void (phone.isLocked = isLocked),
  evaluate: (slot, expression) => appOf(slot).evaluate(expression),
  crash: (slot, options) => slot.phone.crash(appOf(slot, options.id), options),
  freeze: (slot, id) => slot.phone.freeze(appOf(slot, id)),
  askPermission: (slot, service) => void slot.phone.requestPermission(appOf(slot), service),
  setScreenshots: ({ phone }, outcome) => void (phone.screenshots = outcome),
  setKeyboardDelay: ({ phone }, ms) => void (phone.keyboard.closesIn = ms),
  killDeviceServer: ({ session }) => void (session.isOrphaned = true),
  loseSession(slot) {
    slot.session.isLost = true;
    slot.session = undefined;
  },
};
