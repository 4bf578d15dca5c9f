import { setTimeout as sleep } from 'node:timers/promises';
import { Phone } from '../device/phone.js';
import { notSimulated, refusal } from '../refusal.js';
import { PLATFORMS } from './platforms.js';

/** The commands that a fault for 'tap' applies to. */
const TAPS = ['performActions', 'click', 'mobile: clickGesture', 'mobile: tap'];
/** What the driver answers without the server on the device. */
const HOST_COMMANDS = ['getLog', 'getLogTypes', 'stopRecordingScreen'];

/** A phone in the rack, with its session, the calls that it got and the faults that await it. */
export class Slot {
  /** The one that the server on the device serves. */
  session;
  calls = [];
  faults = [];
  /** How often a session was started while another was open. */
  takeovers = 0;

  constructor(engine, description) {
    this.description = description;
    this.phone = new Phone(engine, description);
    for (const app of description.apps) this.phone.install(app);
    this.platform = PLATFORMS[description.platform];
  }

  async open(session) {
    if (this.session) {
      this.session.isOrphaned = true;
      this.takeovers++;
    }
    this.session = session;
    try {
      return await this.#perform('createSession', [session.capabilities], () => session.start());
    } catch (error) {
      this.session = undefined;
      throw error;
    }
  }

  async close(session) {
    await this.#perform('deleteSession', [], async () => {
      if (this.session !== session) return;
      this.session = undefined;
      await session.end();
    });
  }

  run(session, command, args) {
    const { COMMANDS, METHODS, HOST_METHODS } = this.platform;
    const method = command.replace('mobile: ', '');
    const handler = method === command ? COMMANDS[command] : METHODS[method];
    return this.#perform(command, args, () => {
      if (!handler) throw notSimulated(`'${command}', which the real driver has`);
      if (session.isOrphaned && !HOST_METHODS[method] && !HOST_COMMANDS.includes(command)) throw session.orphanError();
      return handler(session, ...args);
    });
  }

  async #perform(command, args, work) {
    const call = { command, args };
    this.calls.push(call);
    const fault = this.#takeFault(command);
    try {
      if (fault?.hangs) await sleep(fault.hangs);
      if (fault?.message && !fault.isAfter) throw refusal('UnknownError', fault.message);
      const result = fault?.isIgnored ? undefined : await work();
      if (fault?.message) throw refusal('UnknownError', fault.message);
      return result;
    } catch (error) {
      call.error = error.message;
      throw error;
    }
  }

  #takeFault(command) {
    const applies = (fault) => fault.command === command || (fault.command === 'tap' && TAPS.includes(command));
    const fault = this.faults.find((it) => it.times > 0 && applies(it));
    if (fault) fault.times--;
    return fault;
  }
}
