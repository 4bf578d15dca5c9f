/** A text made from another, which knows where each of its code units came from. */
export interface Derived {
  text: string;
  from: number[];
  to: number[];
}

/** JSON in a URL in JSON is about as deep as a log goes. */
const DEEPEST = 3;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const TAIL = '%[89ab][\\da-f]';

function character(code: number): string | undefined {
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

function fromBytes(escape: string): string {
  const bytes = Buffer.from(escape.replace(/%|\\x/gi, ''), 'hex');
  return bytes.toString(bytes.length > 1 ? 'utf8' : 'latin1');
}

const UTF8 = `%[cd][\\da-f]${TAIL}|%e[\\da-f](?:${TAIL}){2}|%f[0-4](?:${TAIL}){3}|%[\\da-f]{2}`;

/** How one character may be written, and how to read it. */
const ESCAPES: [string, (escape: string) => string | undefined][] = [
  [UTF8, fromBytes],
  [UTF8.replaceAll('%', String.raw`\\x`), fromBytes],
  [
    String.raw`\\u(?:\{[\da-f]{1,6}\}|000[01][\da-f]{4}|[\da-f]{4})|&#x[\da-f]{1,6};`,
    (escape) => character(Number.parseInt(escape.replace(/[^\da-f]/gi, ''), 16)),
  ],
  [String.raw`&#\d{1,7};`, (escape) => character(Number(escape.slice(2, -1)))],
  [`&(?:${Object.keys(ENTITIES).join('|')});`, (escape) => ENTITIES[escape.slice(1, -1)]],
  [String.raw`\\[nrtbf\W]`, (escape) => CONTROLS[escape.slice(1)] ?? escape.slice(1)],
];
const ESCAPE = new RegExp(ESCAPES.map(([source]) => `(${source})`).join('|'), 'gi');

/** Replaces as `String.replace` does, and keeps the way back. */
export function derive(source: Derived, search: RegExp, replace: (match: RegExpExecArray) => string): Derived {
  const made: Derived = { text: '', from: [], to: [] };
  const put = (text: string, first: number, last: number) => {
    made.text += text;
    for (let unit = 0; unit < text.length; unit++) {
      made.from.push(source.from[first] ?? 0);
      made.to.push(source.to[last] ?? 0);
    }
  };
  let at = 0;
  const keepUntil = (end: number) => {
    for (; at < end; at++) put(source.text.charAt(at), at, at);
  };
  for (const match of source.text.matchAll(search)) {
    keepUntil(match.index);
    at += match[0].length;
    put(replace(match), match.index, at - 1);
  }
  keepUntil(source.text.length);
  return made;
}

function unescape(match: RegExpExecArray): string {
  const [, read] = ESCAPES.find((_, at) => match[at + 1] !== undefined) ?? [];
  return read?.(match[0]) ?? match[0];
}

/** The text as it is, then with one layer after another of URL, JSON, XML and like escaping taken off. */
export function readingsOf(text: string): Derived[] {
  const from = Array.from({ length: text.length }, (_, at) => at);
  let last: Derived = { text, from, to: from.map((at) => at + 1) };
  const readings = [last];
  while (readings.length <= DEEPEST && last.text.search(ESCAPE) >= 0) {
    last = derive(last, ESCAPE, unescape);
    readings.push(last);
  }
  return readings;
}

/** The value in hex, and the part of its base64 that does not depend on its neighbours, at each alignment. */
export function encodingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const base64 = [0, 1, 2].flatMap((shift) =>
    (['base64', 'base64url'] as const).map((alphabet) =>
      Buffer.concat([Buffer.alloc(shift), bytes])
        .toString(alphabet)
        .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
    ),
  );
  const hex = bytes.toString('hex');
  return [...new Set([bytes.toString('base64'), ...base64, hex, hex.toUpperCase()])];
}
