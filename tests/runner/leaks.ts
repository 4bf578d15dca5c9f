// Searches bytes for a secret, inside whatever holds them. It shares no code with the masking that it checks.
import { gunzipSync } from 'node:zlib';
import { unzip } from './report-data.js';

const json = (text) => JSON.stringify(text).slice(1, -1);
const hex = (number, digits) => number.toString(16).padStart(digits, '0');
const asUnit = (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`;
const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

/** The base64 that the bytes have wherever they start, which leaves out the characters shared with their neighbours. */
function base64At(value, shift, alphabet = 'base64') {
  const whole = Buffer.from('.'.repeat(shift) + value).toString(alphabet);
  const isAligned = (shift + Buffer.byteLength(value)) % 3 === 0;
  return whole.replace(/=+$/, '').slice([0, 2, 3][shift], isAligned ? undefined : -1);
}

/** The ways to write a value as text, by name. */
export function formsOf(value: string): Record<string, string> {
  const characters = Array.from(value);
  return {
    plain: value,
    capitals: value.toUpperCase(),
    JSON: json(value),
    'JSON twice': json(json(value)),
    'ASCII JSON': json(value).replace(/[^ -~]/g, asUnit),
    'JSON in a script': json(value).replace(/</g, asUnit),
    URL: encodeURIComponent(value),
    'URL twice': encodeURIComponent(encodeURIComponent(value)),
    form: new URLSearchParams({ a: value }).toString().slice(2),
    XML: value.replace(/[&<>"']/g, (sign) => ENTITIES[sign]),
    HTML: value.replace(/[&<>"']/g, (sign) => (sign === "'" ? '&#39;' : ENTITIES[sign])),
    'XML text': value.replace(/[&<>]/g, (sign) => ENTITIES[sign]),
    'XML attribute': value.replace(/[&<>"]/g, (sign) => ENTITIES[sign]),
    'decimal entities': value.replace(/\W/gu, (sign) => `&#${sign.codePointAt(0)};`),
    'hex entities': value.replace(/\W/gu, (sign) => `&#x${hex(sign.codePointAt(0), 1)};`),
    YAML: value.replaceAll("'", "''"),
    regex: value.replace(/[\\^$.*+?()[\]{}|/-]/g, '\\$&'),
    list: JSON.stringify(characters).slice(2, -2),
    'spaced list': characters.join(', '),
    hex: Buffer.from(value).toString('hex'),
    HEX: Buffer.from(value).toString('hex').toUpperCase(),
    ...Object.fromEntries(
      ['base64', 'base64url'].flatMap((alphabet) =>
        [0, 1, 2].map((shift) => [`${alphabet} + ${shift}`, base64At(value, shift, alphabet)]),
      ),
    ),
  };
}

/** The bytes, and all that is zipped, gzipped or written as base64 in them, at any depth. */
function* layersOf(place: string, bytes: Buffer): Generator<[string, Buffer]> {
  yield [place, bytes];
  const text = bytes.toString('latin1');
  if (text.startsWith('PK\x03\x04')) {
    for (const [name, file] of unzip(bytes)) yield* layersOf(`${place} > ${name}`, file);
  } else if (text.startsWith('\x1f\x8b\x08')) yield* layersOf(`${place} > gzip`, gunzipSync(bytes));
  else {
    for (const run of text.split(/[^A-Za-z\d+/]+/))
      if (run.length >= 24) yield* layersOf(`${place} > base64`, Buffer.from(run, 'base64'));
  }
}

/** Says where each of the values is, and in which form. */
export function findLeaks(places: Record<string, Buffer | string>, values: string[]): string[] {
  const needles = values.flatMap((value) =>
    [
      ...Object.entries(formsOf(value)).map(([form, text]) => [form, Buffer.from(text)] as const),
      ['UTF-16LE', Buffer.from(value, 'utf16le')] as const,
      ['UTF-16BE', Buffer.from(value, 'utf16le').swap16()] as const,
    ].map(([form, bytes]) => ({ value, form, bytes })),
  );
  const leaks = new Set<string>();
  for (const [name, content] of Object.entries(places)) {
    for (const [place, layer] of layersOf(name, Buffer.from(content))) {
      const found = needles.find(({ bytes }) => layer.includes(bytes));
      if (found) leaks.add(`${place}: ${found.value} as ${found.form}`);
    }
  }
  return [...leaks];
}
