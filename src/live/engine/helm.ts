import { abortable } from '../../core/abort.js';
import { Flag } from './flag.js';

/** Who has a phone: the agent or a person, and never both. A person who asks goes first. */
export class Helm {
  readonly #agent = new Flag();
  readonly #person = new Flag();

  /** A person has it, or is about to. */
  get isTaken(): boolean {
    return this.#person.isUp;
  }

  /** A person has it, and the agent has let go. */
  get isHeld(): boolean {
    return this.#person.isUp && !this.#agent.isUp;
  }

  /** Resolves once the person has given it back. */
  get returned(): Promise<void> {
    return this.#person.lowered;
  }

  /** For a person. Resolves once the agent has let go. */
  take(): Promise<void> {
    this.#person.raise();
    return this.#agent.lowered;
  }

  giveBack(): void {
    this.#person.lower();
  }

  /** For the agent. Resolves once no person has it. */
  async grip(signal: AbortSignal): Promise<void> {
    while (this.isTaken) {
      this.letGo();
      await abortable(signal, () => this.returned);
    }
    signal.throwIfAborted();
    this.#agent.raise();
  }

  letGo(): void {
    this.#agent.lower();
  }
}
