import { EchoSearch, Haystack, outermost, placesOf, replaceEchoes, type NamedEcho } from './echo.js';
import { inLatinNumerals, STAND_IN, standInFor } from './stand-in.js';
import { escapeRegExp } from './text.js';

/** The option `mask`, checked. Each pattern has the flag `g`. */
export interface MaskRules {
  patterns?: RegExp[];
  ids?: string[];
  key?: string;
}

type Span = Pick<NamedEcho, 'from' | 'to'>;

/** A shorter value is in other texts by chance, where to mask it would tell what it is. */
const SHORTEST_SOUGHT = 8;
/** A model may leave the brackets out. */
const STAND_IN_OR_DIGITS = /\[#(\d{9})\]|#?(?<!\d)(\d{9})(?!\d)/g;

const DIRECTION_MARK = /\p{Bidi_Control}/u;

function spansOf(patterns: RegExp[], text: string): Span[] {
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(({ 0: found }) => found.trim() !== '')
    .map(({ index, 0: found }) => ({ from: index + found.search(/\S/), to: index + found.trimEnd().length }));
}

/** `\d` knows only 0 to 9, and no author writes a pattern for the unseen marks of a right-to-left text. */
function spansAsRead(patterns: RegExp[], text: string): Span[] {
  if (!DIRECTION_MARK.test(text) && inLatinNumerals(text) === text) return [];
  const places: Span[] = [];
  const read = text.replace(/./gsu, (character, from: number) => {
    const plain = DIRECTION_MARK.test(character) ? '' : inLatinNumerals(character);
    places.push(...plain.split('').map(() => ({ from, to: from + character.length })));
    return plain;
  });
  return spansOf(patterns, read).map(({ from, to }) => ({
    from: places[from]?.from ?? 0,
    to: places[to - 1]?.to ?? text.length,
  }));
}

function echoAt(span: Span, standIn: string): NamedEcho {
  return { ...span, standIn, isPart: false, isOrdinary: false };
}

function standingAlone(value: string): RegExp {
  return new RegExp(String.raw`(?<![\p{L}\p{N}]|\d\.)${escapeRegExp(value)}(?![\p{L}\p{N}]|\.\d)`, 'gu');
}

/** The values that the option `mask` makes private in one test. Unlike a secret, one is not known until it is met. */
export class Privacy {
  readonly #rules: MaskRules;
  /** By stand-in, as each was last spelt. */
  readonly #values = new Map<string, string>();
  /** The stand-in of each number that a read has returned, by the number as JavaScript prints it. */
  readonly #numbers = new Map<string, string>();
  readonly #searches = new Map<string, EchoSearch>();
  /** The running goal's vars: the private parts of their values, and the values that have none. */
  #given = { private: [] as string[], plain: [] as string[] };

  constructor(rules: MaskRules = {}) {
    this.#rules = rules;
  }

  get isOn(): boolean {
    return Boolean(this.#rules.patterns?.length || this.#rules.ids?.length);
  }

  /** Whether a value has the same stand-in in the next run, so that a flow can go by it. */
  get isLasting(): boolean {
    return this.#rules.key !== undefined;
  }

  /** An Android id starts with the app's package, which may be left out. */
  coversId(id: string | undefined): boolean {
    return id !== undefined && (this.#rules.ids ?? []).some((own) => id === own || id.endsWith(`:id/${own}`));
  }

  /** Whether a pattern finds something in the text. */
  isIn(text: string): boolean {
    return this.#matchesIn(text).length > 0;
  }

  /** Learns a goal's vars, and returns them as a screen will show them. What a read has returned stays private. */
  admit(vars: Record<string, string>): Record<string, string> {
    const met = new Set(this.#values.values());
    const spansIn = (value: string) => (met.has(value) ? [{ from: 0, to: value.length }] : this.#matchesIn(value));
    const values = Object.values(vars);
    this.#given = {
      private: values.flatMap((value) => spansIn(value).map(({ from, to }) => value.slice(from, to))),
      plain: values.filter((value) => spansIn(value).length === 0),
    };
    const shown = (value: string) => replaceEchoes(value, this.#named(value, spansIn(value)));
    return Object.fromEntries(Object.entries(vars).map(([name, value]) => [name, shown(value)]));
  }

  /**
   * `whole` are texts that are private by their ids. What earlier screens showed does not count, or a replay would
   * depend on it. A plain var stays as it is: the model has it already, and its absence must not be proved by a mask.
   */
  echoesOnScreen(text: string, whole: string[] = []): NamedEcho[] {
    const parts = whole
      .filter((part) => !this.#given.plain.includes(part))
      .flatMap((part) => placesOf(text, part).map((from) => ({ from, to: from + part.length })));
    return this.#named(text, [...parts, ...this.#matchesIn(text), ...this.#echoesOf(this.#given.private, text)]);
  }

  /** For an error or a log, which may quote any value that has been met. */
  echoesIn(text: string): NamedEcho[] {
    return this.#named(text, [...this.#matchesIn(text), ...this.#echoesOf([...this.#values.values()], text)]);
  }

  /** Makes a var of this text private, though no screen has shown it so. Returns its stand-in. */
  learn(value: string): string | undefined {
    return value ? this.#named(value, [{ from: 0, to: value.length }])[0]?.standIn : undefined;
  }

  noteNumber(number: number, standIn: string): void {
    this.#numbers.set(String(number), standIn);
  }

  /** For a text that prints what the spec holds. There a short value, or a number that was read, is no chance. */
  maskPrinted(text: string): string {
    const known = [...this.#numbers, ...[...this.#values].map(([standIn, value]) => [value, standIn] as const)];
    const echoes = known.flatMap(([value, standIn]) =>
      [...text.matchAll(standingAlone(value))].map(({ index }) =>
        echoAt({ from: index, to: index + value.length }, standIn),
      ),
    );
    return replaceEchoes(text, outermost(echoes));
  }

  /** The text with the true values in place of their stand-ins. */
  reveal(text: string): string {
    return text.replace(
      STAND_IN_OR_DIGITS,
      (found, whole?: string, bare?: string) => this.#values.get(`[#${whole ?? bare}]`) ?? found,
    );
  }

  /** Stand-ins are passed over, so that a text can be masked twice. */
  #matchesIn(text: string): Span[] {
    if (!this.isOn) return [];
    const rest = text.replace(STAND_IN, (found) => (this.#values.has(found) ? '\n'.repeat(found.length) : found));
    const { patterns = [] } = this.#rules;
    return [...spansOf(patterns, rest), ...spansAsRead(patterns, rest)];
  }

  #echoesOf(values: string[], text: string): Span[] {
    const sought = values.filter(({ length }) => length >= SHORTEST_SOUGHT);
    if (sought.length === 0) return [];
    const haystack = new Haystack(text);
    return sought.flatMap((value) => {
      const search = this.#searches.get(value) ?? new EchoSearch(value);
      this.#searches.set(value, search);
      return search.in(haystack);
    });
  }

  #named(text: string, spans: Span[]): NamedEcho[] {
    return outermost(spans).map(({ from, to }) => {
      const value = text.slice(from, to);
      const standIn = standInFor(value, this.#rules.key);
      this.#values.set(standIn, value);
      return echoAt({ from, to }, standIn);
    });
  }
}
