import { DeviceError } from '../../core/errors.js';
import { noPrompt } from '../system/refusals.js';
import type { Dial } from '../system/system.js';
import { until } from '../system/until.js';
import type { Chrome } from './chrome.js';
import type { Navigation } from './navigation.js';

/** How long the app may take to ask. */
const PATIENCE = 3000;
/** A phone's own sensor, which keeps passkeys. */
const SENSOR = { protocol: 'ctap2', transport: 'internal', hasResidentKey: true, hasUserVerification: true };
const GATE = 'window[Symbol.for("playwright-mobile-agent.gate")]';

/**
 * Chrome's virtual authenticator answers at once, where a phone waits for a finger. So this holds each request until
 * `open` is called. The browser's offer of passkeys in a field is no prompt, and would be taken unasked, so it stays held.
 */
const HOLD_REQUESTS = `${GATE} ??= navigator.credentials && (() => {
  const { credentials } = navigator;
  const waiting = new Set();
  for (const name of ['create', 'get']) {
    const ask = credentials[name].bind(credentials);
    credentials[name] = async (options) => {
      if (options?.publicKey && !options.signal?.aborted) {
        await new Promise((go) => {
          const request = { go, isPrompt: options.mediation !== 'conditional' };
          waiting.add(request);
          options.signal?.addEventListener('abort', () => go(waiting.delete(request)));
        });
      }
      return ask(options);
    };
  }
  const prompts = () => [...waiting].filter(({ isPrompt }) => isPrompt);
  return {
    isAsking: () => prompts().length > 0,
    open: () => prompts().forEach((request) => request.go(waiting.delete(request))),
    remove: () => ['create', 'get'].forEach((name) => delete credentials[name]),
  };
})()`;

/** A finger or a face, as a web app meets one: through WebAuthn, in the app's tab. */
export class Authenticator implements Dial<boolean> {
  readonly #chrome: Chrome;
  readonly #navigation: Navigation;
  #authenticatorId: string | undefined;
  #script: { identifier: string } | null = null;

  constructor(chrome: Chrome, navigation: Navigation) {
    this.#chrome = chrome;
    this.#navigation = navigation;
  }

  async read(): Promise<boolean> {
    return this.#authenticatorId !== undefined;
  }

  async write(isEnrolled: boolean): Promise<void> {
    if (isEnrolled && (await this.read())) return;
    await this.#navigation.launch();
    await (isEnrolled ? this.#add() : this.#remove());
  }

  async answer(isUserVerified: boolean): Promise<void> {
    const authenticatorId = this.#authenticatorId;
    if (!authenticatorId)
      throw new DeviceError(
        'Chrome knows no face or finger. Call device.enrollBiometric() before the app asks for one.',
      );
    const isAsking = async () => (await this.#chrome.evaluate(`${GATE}?.isAsking()`)) === true;
    if (!(await until(isAsking, PATIENCE))) throw noPrompt();
    await this.#chrome.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified });
    await this.#chrome.evaluate(`${GATE}.open()`);
  }

  async #add(): Promise<void> {
    const chrome = this.#chrome;
    if (!(await chrome.evaluate(String.raw`isSecureContext && !/^[\d.]+$|^\[/.test(location.hostname)`))) {
      throw new DeviceError(
        'WebAuthn needs a page on https or localhost, and refuses an IP address. Use http://localhost in `baseURL`.',
      );
    }
    await chrome.send('WebAuthn.enable');
    const added = await chrome.send<{ authenticatorId: string }>('WebAuthn.addVirtualAuthenticator', {
      options: SENSOR,
    });
    this.#authenticatorId = added?.authenticatorId;
    this.#script = await chrome.send('Page.addScriptToEvaluateOnNewDocument', { source: HOLD_REQUESTS });
    await chrome.evaluate(`void (${HOLD_REQUESTS})`);
  }

  /** The passkeys go with it. */
  async #remove(): Promise<void> {
    if (this.#script) await this.#chrome.send('Page.removeScriptToEvaluateOnNewDocument', this.#script);
    this.#script = null;
    await this.#chrome.evaluate(`${GATE}?.remove(), delete ${GATE}`);
    await this.#chrome.send('WebAuthn.disable');
    this.#authenticatorId = undefined;
  }
}
