import { setTimeout as sleep } from 'node:timers/promises';
import { DeviceError } from '../../core/errors.js';
import { Serial } from '../../core/serial.js';
import type { Device } from '../device.js';
import type { Changes } from './changes.js';
import type { Starts } from './starts.js';
import { isOnline, type Launch, ONLINE, type Place } from './system.js';
import { until } from './until.js';

/** Between two signs of life during a wait, since Appium and grids end a session that is idle. */
const HEARTBEAT = 1000;
const LEAVING = 5000;
const TEST_ENDED = 'The test has ended, so it can no longer change the device. Put await before the call.';

interface Parts {
  device: Device;
  changes: Changes;
  starts: Starts;
  /** Shows the server that the session is in use. */
  ping(): Promise<unknown>;
  /** Set for a phone that is view-only. */
  refusal?: (deed: string) => DeviceError;
}

/** One test's hold on the phone around the app. */
export class Controls {
  readonly #parts: Parts;
  #isClosed = false;
  /** Calls take turns, so that each finds the state that the last one left. */
  readonly #serial = new Serial();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  background(milliseconds: number): Promise<void> {
    return this.#do('send the app to the background', async ({ device }) => {
      await device.home();
      if (!(await until(() => hasLeft(device), LEAVING)))
        throw new DeviceError(
          'The app stayed in front when Home was pressed. Check that it is not pinned to the screen.',
        );
      await this.#wait(milliseconds);
      // A launch would start an app that has crashed meanwhile, and hide that.
      await device.look(0);
      await device.launch();
    });
  }

  setOffline(isOffline: boolean): Promise<void> {
    return this.#do('change its network', async ({ changes }) => {
      const original = await changes.original('network');
      const online = isOnline(original) ? original : ONLINE;
      await changes.set('network', isOffline ? { ...original, wifi: false, data: false } : online);
    });
  }

  setLocation(place: Place): Promise<void> {
    return this.#do('change its location', ({ changes }) => changes.set('location', place));
  }

  enrollBiometric(): Promise<void> {
    return this.#do('enrol a finger or a face', ({ changes }) => changes.set('enrolment', true));
  }

  biometric(isMatch: boolean): Promise<void> {
    return this.#do('answer a biometric prompt', ({ device }) => device.system.answerBiometric(isMatch));
  }

  setClipboard(text: string): Promise<void> {
    return this.#do('change its clipboard', ({ changes }) => changes.set('clipboard', text));
  }

  getClipboard(): Promise<string> {
    return this.#do('give out its clipboard', ({ device }) => device.system.dials.clipboard.read());
  }

  restartWith(options: Launch): Promise<void> {
    return this.#do('restart the app', ({ starts }) => starts.with(options));
  }

  /** The body of a test that has timed out runs on, and must not change what is about to be put back. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#serial.idle();
  }

  #do<T>(deed: string, work: (parts: Parts) => Promise<T>): Promise<T> {
    return this.#serial.run(() => {
      if (this.#parts.refusal) throw this.#parts.refusal(deed);
      this.#expectOpen();
      return work(this.#parts);
    });
  }

  async #wait(milliseconds: number): Promise<void> {
    const end = performance.now() + milliseconds;
    while (performance.now() < end) {
      await sleep(Math.min(HEARTBEAT, end - performance.now()));
      this.#expectOpen();
      await this.#parts.ping();
    }
  }

  #expectOpen(): void {
    if (this.#isClosed) throw new DeviceError(TEST_ENDED);
  }
}

async function hasLeft(device: Device): Promise<boolean> {
  return (await device.look(0)).app !== device.appId;
}
