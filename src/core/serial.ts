/** Does one piece of work at a time, in the order of the calls. */
export class Serial {
  #last: Promise<unknown> = Promise.resolve();

  run<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Resolves once all that was asked for so far is done, however it ended. */
  async idle(): Promise<void> {
    await this.#last;
  }
}
