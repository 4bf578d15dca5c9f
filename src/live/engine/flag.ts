/** Something that is so for a while, and whose end can be awaited. */
export class Flag {
  #lowered = Promise.resolve();
  #lower: (() => void) | undefined;

  get isUp(): boolean {
    return this.#lower !== undefined;
  }

  /** It may be up again by the time that this is heard. */
  get lowered(): Promise<void> {
    return this.#lowered;
  }

  raise(): void {
    if (!this.isUp) this.#lowered = new Promise((resolve) => (this.#lower = resolve));
  }

  lower(): void {
    this.#lower?.();
    this.#lower = undefined;
  }
}
