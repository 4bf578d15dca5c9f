import { viewOf, type State, type View } from './view.js';

const UNTIDY = /[^ -~]|^ | $| {2}/;
/** Marks of direction, and the private glyphs of icon fonts. */
const UNREADABLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ue000-\uf8ff]/g;

export function oneLine(text = ''): string {
  if (!UNTIDY.test(text)) return text;
  return text
    .replace(UNREADABLE, '')
    .replace(/[\s\ufffc]+/g, ' ')
    .trim();
}

export function isWorded(text: string): boolean {
  return /\p{L}{2}|\p{Lo}/u.test(text);
}

/** A label that was set for tests and not for people, such as `loginBtn` or `region_download`. */
export function isIdentifier(text: string): boolean {
  return /^[a-z]{2}[a-z\d]*(?:_\w+|[A-Z][a-z]\w*)$/.test(text);
}

/** A source may give a password in the clear, or its last letter. */
export function typed(text: string, isSecure: boolean): State {
  return isSecure ? { value: '•'.repeat(text.length), secure: true } : { value: text };
}

/** A slider that tells how far along it is, or else only its value. */
export function slid(text: string): State {
  const percent = percentIn(text);
  if (percent !== undefined) return { value: String(percent), range: { min: 0, max: 100 } };
  return text ? { value: text.replace(/^(-?\d+)\.0$/, '$1') } : {};
}

export function percentIn(text = ''): number | undefined {
  const digits = /^(\d+(?:[.,]\d+)?) ?%$/.exec(oneLine(text))?.[1];
  return digits === undefined ? undefined : Number(digits.replace(',', '.'));
}

/** Flutter merges the texts of a card into one label, a line for each. They share its height evenly. */
export function linesOf(label: string, { bounds }: View): View[] {
  const lines = label.split('\n').map(oneLine).filter(Boolean);
  const height = bounds.height / lines.length;
  return lines.map((name, at) =>
    viewOf('text', { ...bounds, y: Math.round(bounds.y + at * height), height: Math.ceil(height) }, { name }),
  );
}
