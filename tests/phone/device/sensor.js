/** A phone's reader of fingers or faces. */
export class Sensor {
  #phone;
  /** An emulator stands for one on which finger 1 was enrolled by hand, since no command does that. */
  isEnrolled;

  constructor(phone) {
    this.#phone = phone;
    this.isEnrolled = phone.platform === 'android';
  }

  /** @returns Whether the user was recognised before the prompt closed. */
  async authenticate(app) {
    return this.isEnrolled && !!(await this.#phone.prompt('biometric', app));
  }

  /** With no prompt, nothing happens. After a miss the prompt stays. */
  present(isMatch) {
    const [prompt] = this.#phone.prompts;
    if (!prompt?.miss) return;
    if (isMatch) prompt.close(true);
    else prompt.title = prompt.miss;
  }
}
