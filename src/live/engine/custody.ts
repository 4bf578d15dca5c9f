/** Who left a phone's app as it is. A chat's goals can stand in a spec only if nothing else came between them. */
export class Custody {
  #chat: string | undefined;
  #gap: string | undefined;

  /** The chat that last acted on the phone. */
  get chat(): string | undefined {
    return this.#chat;
  }

  /** What has changed the app since this chat last left it. Undefined if nothing has. */
  gapBefore(chat: string): string | undefined {
    return this.#chat === undefined || this.#chat === chat ? this.#gap : 'another chat has used the phone in between';
  }

  pass(chat: string): void {
    this.#chat = chat;
    this.#gap = undefined;
  }

  /** The app was changed by something that no spec would repeat. `why` is a clause. */
  spoil(why: string): void {
    this.#gap = why;
  }
}
