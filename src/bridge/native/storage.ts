import { DeviceError, messageOf } from '../../core/errors.js';
import type { Upload } from '../../core/files.js';
import { quote } from '../../core/text.js';
import { CommandError } from '../appium/endpoint.js';
import { INSTALL_TIMEOUT, type Remote } from './remote.js';

/** Where a platform's pickers look for a file, as its driver names the place. */
export interface Shelf {
  remotePath: string;
  /** The driver has no command that takes it out again. */
  isLasting?: boolean;
}

/** The files that a test has put on a phone. */
export class Storage {
  readonly #remote: Remote;
  readonly #shelvesFor: (file: Upload) => Promise<Shelf[]>;
  readonly #advice: string;
  readonly #pushed = new Set<string>();

  constructor(remote: Remote, shelvesFor: (file: Upload) => Promise<Shelf[]>, advice: string) {
    this.#remote = remote;
    this.#shelvesFor = shelvesFor;
    this.#advice = advice;
  }

  async put(file: Upload): Promise<void> {
    const payload = file.buffer.toString('base64');
    for (const { remotePath, isLasting } of await this.#shelvesFor(file)) {
      // A push that fails may still have left something.
      if (!isLasting) this.#pushed.add(remotePath);
      await this.#remote.mobile('pushFile', { remotePath, payload }, INSTALL_TIMEOUT).catch((error: unknown) => {
        if (!(error instanceof CommandError)) throw error;
        throw new DeviceError(
          `Cannot put ${quote(file.name)} on the phone. ${this.#advice}\n\nAppium said: ${error.reason}`,
        );
      });
    }
  }

  /** Removes all that it can, and resolves to what it could not. One that went with the app's data is no failure. */
  async clear(): Promise<string | undefined> {
    let failure: string | undefined;
    for (const remotePath of this.#pushed) {
      this.#pushed.delete(remotePath);
      await this.#remote.mobile('deleteFile', { remotePath }).catch((error: unknown) => {
        if (!(error instanceof CommandError && /does not exist/.test(error.reason)))
          failure ??= `Could not remove ${remotePath} from the phone. ${messageOf(error)}`;
      });
    }
    return failure;
  }
}
