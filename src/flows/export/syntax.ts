// Text from a flow becomes JavaScript here and nowhere else, and always stays text.

const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu;
const RESERVED = (
  'arguments await break case catch class const continue debugger default delete do else enum eval export extends ' +
  'false finally for function if implements import in instanceof interface let new null package private protected ' +
  'public return static super switch this throw true try typeof undefined var void while with yield'
).split(' ');

function escaped(text: string, specials: RegExp): string {
  const code = (character: string) => (character === '\n' ? '\\n' : `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return text.replace(specials, String.raw`\$&`).replace(UNPRINTABLE, code);
}

export function stringOf(text: string): string {
  return `'${escaped(text, /['\\]/g)}'`;
}

/** Texts, and the expressions between them. */
export function templateOf(parts: ({ text: string } | { code: string })[]): string {
  const pieces = parts.map((part) => ('text' in part ? escaped(part.text, /[`\\]|(?<=^|\$)\{/g) : `\${${part.code}}`));
  return `\`${pieces.join('')}\``;
}

/** Fit for either kind of comment. */
export function remarkOf(text: string): string {
  return text.replace(UNPRINTABLE, ' ').replaceAll('*/', '* /');
}

export function keyOf(name: string): string {
  if (name === '__proto__') return `[${stringOf(name)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : stringOf(name);
}

/** Leaves out what is undefined. */
export function objectOf(fields: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(fields).filter(([, code]) => code !== undefined);
  const entries = given.map(([name, code]) =>
    name === code && keyOf(name) === name && !RESERVED.includes(name) ? name : `${keyOf(name)}: ${code}`,
  );
  return `{ ${entries.join(', ')} }`;
}

/** Hands out identifiers, each only once. */
export class Names {
  readonly #taken: Set<string>;

  constructor(taken: string[]) {
    this.#taken = new Set([...RESERVED, ...taken]);
  }

  from(text: string): string {
    const words = text.replaceAll("'", '').match(/(?:(?!_)\p{ID_Continue})+/gu) ?? [];
    const cased = (word: string, at: number) => word.replace(/^./u, (it) => (at ? it.toUpperCase() : it.toLowerCase()));
    const camel = words.slice(0, 8).map(cased).join('');
    const base = /^\p{ID_Start}/u.test(camel) ? camel : `the${camel}`;
    let name = base;
    for (let number = 2; this.#taken.has(name); number++) name = `${base}${number}`;
    this.#taken.add(name);
    return name;
  }
}
