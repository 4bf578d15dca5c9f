import { EchoSearch, Haystack, outermost, replaceEchoes, type Echo, type NamedEcho } from './echo.js';
import { Privacy, type MaskRules } from './privacy.js';
import { HIDDEN, markedValues, Secret } from './secret.js';
import { STAND_IN } from './stand-in.js';

/** Both go by a secret's value, and last as long as the process, as the marked values do. */
const searches = new Map<string, EchoSearch>();
const everTyped = new Set<string>();

function searchFor(value: string): EchoSearch {
  const search = searches.get(value) ?? new EchoSearch(value);
  searches.set(value, search);
  return search;
}

export interface Concealment {
  /** The app has lost what earlier tests typed into it. */
  startsClear?: boolean;
  rules?: MaskRules;
}

/**
 * What one test has to hide: its own secrets by their `{{names}}`, those of other tests as `[secret]`, and private
 * values by their stand-ins.
 */
export class Secrets {
  readonly privacy: Privacy;
  readonly #names = new Map<string, string>();
  /** Texts that hold an ordinary word which is also a secret, but are known to be no echo of it. */
  readonly #innocent = new Set<string>();
  readonly #startsClear: boolean;
  readonly #typed = new Set<string>();

  constructor({ startsClear = false, rules }: Concealment = {}) {
    this.privacy = new Privacy(rules);
    this.#startsClear = startsClear;
  }

  get isEmpty(): boolean {
    return !this.privacy.isOn && this.#values().length === 0;
  }

  /** The app has been given one, and may show it at any moment. */
  get areInApp(): boolean {
    return this.#typed.size > 0 || (!this.#startsClear && everTyped.size > 0);
  }

  /** The app has been given one, or has kept its data and may have had one of this test's from an earlier run. */
  get mayBeInApp(): boolean {
    return this.areInApp || (!this.#startsClear && this.#names.size > 0);
  }

  add(vars: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(vars))
      if (value instanceof Secret) this.#names.set(value.reveal(), name);
  }

  hasName(name: string): boolean {
    return [...this.#names.values()].includes(name);
  }

  noteTyped(secret: Secret): void {
    this.#typed.add(secret.reveal());
    everTyped.add(secret.reveal());
  }

  /** Leaves the text as it is where a message quotes it, since masking it there would tell what the word is. */
  excuse(text: string): void {
    this.#innocent.add(text);
  }

  /** Whether a text that the spec gave holds a secret as it is, and not by chance. */
  isPastedIn(text: string): boolean {
    return (
      this.#names.has(text) || this.#values().some((value) => text.includes(value) && !searchFor(value).isOrdinary)
    );
  }

  /** In order, and none within another. They are sought together, since a PIN may lie within an account's number. */
  echoesIn(text: string, ofPrivateValues = this.privacy.echoesIn(text)): NamedEcho[] {
    const values = this.#values();
    if (!text || values.length === 0) return ofPrivateValues;
    const haystack = new Haystack(text);
    const found = values.flatMap((value) => {
      const search = searchFor(value);
      return search.in(haystack).map((echo) => ({
        ...echo,
        // A part must not pass for the whole, as when typed text is read back.
        standIn: this.#standInFor(value) + (echo.isPart ? '(part)' : ''),
        isOrdinary: search.isOrdinary,
        rank: text.slice(echo.from, echo.to) === value ? 0 : echo.isPart ? 2 : 1,
      }));
    });
    const names = [...this.#names.values()].map((name) => `{{${name}}}`);
    const standIns = [HIDDEN, '(part)', ...names, ...(this.privacy.isOn ? (text.match(STAND_IN) ?? []) : [])];
    return outermost<NamedEcho>([...found.sort((a, b) => a.rank - b.rank), ...ofPrivateValues]).filter(
      (echo) => !standIns.some((standIn) => liesIn(standIn, text, echo)),
    );
  }

  mask(text: string): string {
    const isExcused = (echo: NamedEcho) =>
      echo.isOrdinary && [...this.#innocent].some((own) => liesIn(own, text, echo));
    return replaceEchoes(
      text,
      this.echoesIn(text).filter((echo) => !isExcused(echo)),
    );
  }

  /** Masks all that a report may print of anything thrown: its message, its stack, its fields and its causes. */
  maskError<T>(error: T, seen = new Set<unknown>()): T {
    if (typeof error === 'string') return this.mask(error) as T;
    if (!(error instanceof Error || Array.isArray(error)) || seen.has(error)) return error;
    seen.add(error);
    for (const key of new Set(['message', 'stack', ...Object.getOwnPropertyNames(error)])) {
      const value: unknown = Reflect.get(error, key);
      const masked = key === 'name' || key === 'code' ? value : this.maskError(value, seen);
      if (masked !== value) Reflect.defineProperty(error, key, { value: masked, writable: true, configurable: true });
    }
    return error;
  }

  #standInFor(value: string): string {
    const name = this.#names.get(value);
    return name === undefined ? HIDDEN : `{{${name}}}`;
  }

  /** Another test's "1234" is masked only where the app may still have it, or it would spoil screens at random. */
  #values(): string[] {
    const mayShow = (value: string) =>
      !searchFor(value).isOrdinary || this.#typed.has(value) || (!this.#startsClear && everTyped.has(value));
    return [...this.#names.keys(), ...[...markedValues()].filter((value) => !this.#names.has(value) && mayShow(value))];
  }
}

/** Whether the echo is within a place where the text has this phrase. */
function liesIn(phrase: string, text: string, { from, to }: Echo): boolean {
  const at = text.lastIndexOf(phrase, from);
  return at >= 0 && at + phrase.length >= to;
}
