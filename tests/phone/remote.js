import { callRack } from './rack/client.js';

/**
 * @typedef {object} App A web app that a phone shows as a native one.
 * @property {string} id
 * @property {string} url
 * @property {string} [name]
 * @property {string} [scheme] With 'shop', the link shop://cart?a=1 opens /cart?a=1.
 * @property {string[]} [asksAtLaunch] The permissions that it asks for as it starts.
 * @property {boolean} [isSystem] It cannot be removed.
 *
 * @typedef {{ udid: string, platform: 'android' | 'ios', isReal?: boolean, windowShortBy?: number }} Description
 * @typedef {{ command: string, args: unknown[], error?: string }} Call
 */

/**
 * A test's hold on one phone. A command is named as in Appium, as 'getPageSource' and 'mobile: clearApp' are.
 * @param {string} rack Its URL, which other processes have as PHONE_RACK.
 * @param {string} udid
 */
export function remotePhone(rack, udid) {
  /** @type {(name: string, ...args: unknown[]) => ReturnType<typeof callRack>} */
  const control = (name, ...args) => callRack(rack, 'control', [udid, name, args]);
  return {
    udid,
    /** @returns {Promise<Call[]>} */
    calls: () => control('calls'),
    clearCalls: () => control('clearCalls'),
    /** See rack/controls.js. */
    state: () => control('state'),
    /** Makes it a new phone, with only the apps that it started with. */
    wipe: () => callRack(rack, 'wipe', [udid]),

    install: (/** @type {App} */ app) => control('install', app),
    launch: (/** @type {string} */ appId) => control('launch', appId),
    goHome: () => control('goHome'),
    lock: () => control('setLocked', true),
    unlock: () => control('setLocked', false),
    /** In the app in front. */
    evaluate: (/** @type {string} */ expression) => control('evaluate', expression),
    askPermission: (/** @type {string} */ service) => control('askPermission', service),

    /** Of the app in front, unless `id` names one. Android may show a dialog about it, or start the app again. */
    crash: ({ hasDialog = false, isRestarted = false, id = '' } = {}) =>
      control('crash', { hasDialog, isRestarted, id }),
    /** Android says that the app is not responding. */
    freeze: (/** @type {string} */ appId) => control('freeze', appId),
    loseSession: () => control('loseSession'),
    killDeviceServer: () => control('killDeviceServer'),
    setScreenshots: (/** @type {'on' | 'black' | 'fail'} */ outcome) => control('setScreenshots', outcome),
    /** How long the keyboard stays after it was closed. */
    setKeyboardDelay: (/** @type {number} */ ms) => control('setKeyboardDelay', ms),
    /** The next such command waits before it is performed. 'tap' stands for every command that touches. */
    hang: (/** @type {string} */ command, { ms = 600_000, times = 1 } = {}) =>
      control('addFault', { command, hangs: ms, times }),
    /** The next such command is accepted, and does nothing. */
    ignore: (/** @type {string} */ command, { times = 1 } = {}) =>
      control('addFault', { command, isIgnored: true, times }),
    /** The next such command fails; with `isAfter`, once it has been performed. */
    fail: (/** @type {string} */ command, { message = 'socket hang up', isAfter = false, times = 1 } = {}) =>
      control('addFault', { command, message, isAfter, times }),
  };
}
