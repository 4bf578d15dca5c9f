const ERASE = '\x1b[K';
/** Saves the cursor and stops wrapping, and the reverse. */
const [ENTER, LEAVE] = ['\x1b7\x1b[?7l', '\x1b[?7h\x1b8'];

/**
 * Text at the cursor that never moves it. `list` and `line` rewrite rows by counting back from the cursor, so a line
 * that they did not write would make them rewrite the wrong ones.
 */
export class StatusLine {
  readonly #stream: NodeJS.WriteStream;
  #undo: (() => void)[] = [];

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
  }

  show(text: string): void {
    this.hide();
    this.#stream.write(ENTER + text + LEAVE);
    this.#undo = [process.stdout, process.stderr].map((stream) => this.#hideBeforeWriteTo(stream));
  }

  hide(): void {
    const undo = this.#undo.splice(0);
    for (const each of undo) each();
    if (undo.length) this.#stream.write(ERASE);
  }

  /** Other reporters may hear of an event first, so only the stream knows in time that they are about to print. */
  #hideBeforeWriteTo(stream: NodeJS.WriteStream): () => void {
    // oxlint-disable-next-line typescript/unbound-method -- it is put back on its stream, and only called there
    const { write } = stream;
    stream.write = (...args: unknown[]) => {
      this.hide();
      return Boolean(Reflect.apply(write, stream, args));
    };
    return () => void (stream.write = write);
  }
}
