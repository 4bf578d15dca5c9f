// Finds a secret in a text, in the forms in which an app or a log may say it back.
import { derive, encodingsOf, readingsOf, type Derived } from './escapes.js';
import { escapeRegExp } from './text.js';

export interface Echo {
  from: number;
  to: number;
  /** Only its start or its end is there. */
  isPart: boolean;
}

export interface NamedEcho extends Echo {
  /** What stands in its place. */
  standIn: string;
  isOrdinary: boolean;
}

/** Puts stand-ins in the place of echoes, which are in order and may overlap. */
export function replaceEchoes(text: string, echoes: NamedEcho[]): string {
  let [masked, at] = ['', 0];
  for (const { from, to, standIn } of echoes) {
    masked += text.slice(at, Math.max(at, from)) + standIn;
    at = to;
  }
  return masked + text.slice(at);
}

/** In order, and none within another. Of two that coincide, the first is kept. */
export function outermost<Span extends Pick<Echo, 'from' | 'to'>>(spans: Span[]): Span[] {
  let reached = 0;
  return spans.toSorted((a, b) => a.from - b.from || b.to - a.to).filter(({ to }) => to > reached && (reached = to));
}

/**
 * The fewest characters that are not there by chance: of a secret with a digit, of one that is only words, of one that
 * is spelt out with gaps, of a start that an ellipsis cuts short, of a start with no ellipsis, and of an encoding.
 */
const FEWEST = { code: 6, words: 16, spelt: 4, beforeEllipsis: 4, part: 10, encoded: 8 };
/** What may come and go between a secret's characters. Emoji are not among it. */
const FILLER = String.raw`[\p{P}\p{Z}\p{C}\p{M}\p{Sm}\p{Sk}\p{Sc}]`;
const ELLIPSIS = String.raw`\s?(?:…|\.\.\.)`;
const [ELLIPSIS_FIRST, ELLIPSIS_LAST] = [new RegExp(`^${ELLIPSIS}`), new RegExp(`${ELLIPSIS}\\s?$`)];
const FILLERS = new RegExp(FILLER, 'gu');
const NUMBER_MARK = /\d[.,:]\d/;

/** A text's bone is what no reformatting changes: its letters, digits and emoji, in one case and without accents. */
export function boneOf(text: string): string {
  return text.normalize('NFKD').toLowerCase().toUpperCase().replace(FILLERS, '');
}

/** A text that is made ready once, to be searched for many secrets. */
export class Haystack {
  readonly text: string;
  readonly readings: { reading: Derived; bone: string }[];

  constructor(text: string) {
    this.text = text;
    this.readings = readingsOf(text).map((reading) => ({ reading, bone: boneOf(reading.text) }));
  }
}

export function placesOf(text: string, part: string): number[] {
  const places = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) places.push(at);
  return places;
}

function spanOf({ from, to }: Derived, start: number, end: number): Echo {
  return { from: from[start] ?? 0, to: to[end - 1] ?? 0, isPart: false };
}

/** The base64 character on either side holds some of the secret's bits too. */
function encodedIn(reading: Derived, form: string): Echo[] {
  const shared = (at: number) => Number(/[\w+/-]/.test(reading.text.charAt(at)));
  return placesOf(reading.text, form).map((at) =>
    spanOf(reading, at - shared(at - 1), at + form.length + shared(at + form.length)),
  );
}

/** As it is, in one case, or quoted as YAML and CSV do. A screen folds spaces, and a form makes pluses of them. */
function verbatim(value: string): RegExp {
  // Where the secret itself looks escaped, a reading of the text has lost that too.
  const decoded = readingsOf(value).flatMap(({ text }) => (text.length >= FEWEST.code ? [text] : []));
  const forms = [
    value,
    ...decoded,
    value.toUpperCase(),
    value.toLowerCase(),
    value.replace(/'/g, "''"),
    value.replace(/"/g, '""'),
  ];
  const sources = [...new Set(forms.flatMap((form) => [form, form.normalize('NFC'), form.normalize('NFD')]))];
  return new RegExp(
    sources.map((form) => escapeRegExp(form.trim() || form).replace(/\s+/g, String.raw`[\s+]+`)).join('|'),
    'g',
  );
}

export class EchoSearch {
  /** An app may well say it of its own accord, as it may "password" or "1234". */
  readonly isOrdinary: boolean;
  readonly #value: string;
  readonly #verbatim: RegExp;
  readonly #encodings: string[];
  readonly #bone: string;
  /** It is known whatever its case and spacing, as a card number in groups is. "wrong-password" must not be. */
  readonly #isCode: boolean;

  constructor(value: string) {
    this.#value = value;
    this.#bone = boneOf(value);
    this.#verbatim = verbatim(value);
    this.#encodings = encodingsOf(value).filter(({ length }) => length >= FEWEST.encoded);
    this.#isCode = this.#bone.length >= (/\d/.test(value) ? FEWEST.code : FEWEST.words);
    this.isOrdinary =
      value.length < FEWEST.code || /^\d{0,7}$/.test(value) || (!this.#isCode && /^[\p{L} _-]+$/u.test(value));
  }

  /** Every echo of the secret in the text. They may overlap. */
  in({ text, readings }: Haystack): Echo[] {
    return readings.flatMap(({ reading, bone }) => [
      ...[...reading.text.matchAll(this.#verbatim)].map(({ index, 0: { length } }) =>
        spanOf(reading, index, index + length),
      ),
      ...this.#encodings.flatMap((form) => encodedIn(reading, form)),
      ...(this.#mayBeIn(bone)
        ? this.#reshaped(
            text,
            derive(reading, /[^]/gu, ([one]) => boneOf(one)),
          )
        : []),
    ]);
  }

  #mayBeIn(bone: string): boolean {
    const ends = [this.#bone.slice(0, FEWEST.spelt), this.#bone.slice(-FEWEST.spelt)];
    return this.#bone.length >= FEWEST.spelt && ends.some((end) => bone.includes(end));
  }

  #reshaped(text: string, bone: Derived): Echo[] {
    const { length } = this.#bone;
    const isAmount = ({ from, to }: Echo) => /^\d+$/.test(this.#bone) && NUMBER_MARK.test(text.slice(from, to));
    const isSpelt = (at: number) =>
      bone.from.slice(at + 1, at + length).every((from, index) => from !== bone.to[at + index]);
    const wholes = placesOf(bone.text, this.#bone).flatMap((at) => {
      const echo = spanOf(bone, at, at + length);
      return isSpelt(at) || (this.#isCode && !isAmount(echo)) ? [echo] : [];
    });
    return [...wholes, ...this.#starts(text, bone), ...this.#ends(text, bone)];
  }

  /** What is left where a label, a field or a log has cut it short. */
  #starts(text: string, bone: Derived): Echo[] {
    return placesOf(bone.text, this.#bone.slice(0, FEWEST.beforeEllipsis)).flatMap((at) => {
      let length = 0;
      while (length < this.#bone.length && bone.text[at + length] === this.#bone[length]) length++;
      const echo = { ...spanOf(bone, at, at + length), isPart: true };
      const after = text.slice(echo.to, echo.to + 5).replace(/^[^\s.…]/u, (next) => (boneOf(next) ? next : ''));
      const isCut = ELLIPSIS_FIRST.test(after) && this.#startsAs(text.slice(echo.from, echo.to));
      return length < this.#bone.length && (isCut || this.#isLongPart(text, echo)) ? [echo] : [];
    });
  }

  /** An end that is short is shown on purpose, as a card's last four digits are. */
  #ends(text: string, bone: Derived): Echo[] {
    return placesOf(bone.text, this.#bone.slice(-FEWEST.beforeEllipsis)).flatMap((at) => {
      const end = at + FEWEST.beforeEllipsis;
      let length = 0;
      while (length < this.#bone.length && bone.text[end - length - 1] === this.#bone.at(-length - 1)) length++;
      const echo = { ...spanOf(bone, end - length, end), isPart: true };
      const isCut =
        length > FEWEST.beforeEllipsis && ELLIPSIS_LAST.test(text.slice(Math.max(0, echo.from - 5), echo.from));
      return length < this.#bone.length && isCut ? [echo] : [];
    });
  }

  /** The placeholder "Password…" is no echo of "password123". */
  #startsAs(shown: string): boolean {
    return /\d/.test(shown) || [this.#value, this.#value.toUpperCase()].some((form) => form.includes(shown));
  }

  #isLongPart(text: string, { from, to }: Echo): boolean {
    const shown = text.slice(from, to);
    return this.#isCode && /\d/.test(shown) && boneOf(shown).length >= FEWEST.part;
  }
}
