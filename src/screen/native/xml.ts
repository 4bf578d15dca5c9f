// Page sources are tags and attributes and nothing else, and most attributes say "false". The quickest XML library
// spends longer on those than a whole look may take, so this reads the subset and lets one pattern skip them.
import { DeviceError } from '../../core/errors.js';
import { count, quote, shorten } from '../../core/text.js';
import { IDLE_ATTRIBUTE, KEYS, type Attributes } from './attributes.js';

export interface Tag {
  name: string;
  /** Its class without the package or the prefix, such as `Button`. */
  kind: string;
  attributes: Attributes;
  children: Tag[];
  /** How many levels of tags it spans, its own included. */
  levels: number;
}

export const LONGEST_SOURCE = 100_000_000;
const MOST_TAGS = 200_000;
/** Twice what any driver can be set to, and little enough for the passes that recurse. */
const DEEPEST = 1000;

const runOf = (attribute: string) => new RegExp(`(?: (?:${attribute})){0,60}\\s*`, 'y');
/** Only a window's package is read. A plain view's tag says its class, and it has no hint to show. */
const IDLE = {
  window: runOf(IDLE_ATTRIBUTE),
  view: runOf(`${IDLE_ATTRIBUTE}|package="[\\w.]*"`),
  plain: runOf(`${IDLE_ATTRIBUTE}|(?:package|class)="[\\w.]*"|showing-hint="false"`),
};
const PLAIN = /^android\.\w+\.(\w*Layout|View|ViewGroup|TextView|ImageView|Button)$/;
const TAG_NAME = /[\w:.$\u0080-\uffff-]+/y;
const ATTRIBUTE_NAME = /^[\w:.-]+\s*$/;
const QUOTE = /\s*["']/y;
const ASIDE = /<\?[^]*?\?>|<!--[^]*?-->|<!DOCTYPE[^<>]*>/y;
const ENTITIES: Partial<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function decode(value: string): string {
  if (!value.includes('&')) return value;
  if (!/&(?!amp;)/.test(value)) return value.replaceAll('&amp;', '&');
  return value.replace(/&(?:#(\d+|x[\da-fA-F]+)|([a-z]+));/g, (whole, digits?: string, name?: string) => {
    if (!digits) return (name && Object.hasOwn(ENTITIES, name) && ENTITIES[name]) || whole;
    const code = Number(`0${digits}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
  });
}

class Reader {
  readonly #xml: string;
  readonly #open: Tag[] = [];
  /** By class. A kind is compared many times, which is quickest when all that are equal are one string. */
  readonly #types = new Map<string, { kind: string; idle: RegExp }>();
  #at = 0;
  #tags = 0;
  /** Where the next `&` is, so that no value before it is searched for one. */
  #reference = -1;

  constructor(xml: string) {
    this.#xml = xml;
  }

  read(): Tag {
    for (;;) {
      this.#at = this.#xml.indexOf('<', this.#at);
      if (this.#at < 0) throw this.#cutShort();
      const closed = this.#step();
      if (!closed) continue;
      const parent = this.#open.at(-1);
      if (!parent) return closed;
      parent.children.push(closed);
      parent.levels = Math.max(parent.levels, closed.levels + 1);
    }
  }

  /** Reads one tag, and returns the element that it ends. */
  #step(): Tag | undefined {
    const next = this.#xml[this.#at + 1];
    if (next === '/') return this.#end();
    if (next !== '?' && next !== '!') return this.#start();
    this.#pass(ASIDE);
    return undefined;
  }

  #start(): Tag | undefined {
    if (++this.#tags > MOST_TAGS) throw absurd(`has more than ${count(MOST_TAGS, 'element')}`);
    if (this.#open.length > DEEPEST) throw absurd(`is nested more than ${count(DEEPEST, 'level')} deep`);
    const from = ++this.#at;
    this.#pass(TAG_NAME);
    const name = this.#xml.slice(from, this.#at);
    const known = this.#about(name);
    const attributes = this.#attributes(this.#open.length > 1 ? known.idle : IDLE.window);
    // `uiautomator dump` calls every tag `node`.
    const { kind } = attributes.class ? this.#about(attributes.class) : known;
    const tag: Tag = { name, kind, attributes, children: [], levels: 1 };
    if (this.#xml[this.#at] === '/') return tag;
    this.#open.push(tag);
    return undefined;
  }

  #about(type: string): { kind: string; idle: RegExp } {
    let known = this.#types.get(type);
    if (!known) {
      known = { kind: type.replace(/^XCUIElementType|^.*\./, ''), idle: PLAIN.test(type) ? IDLE.plain : IDLE.view };
      this.#types.set(type, known);
    }
    return known;
  }

  #attributes(idle: RegExp): Attributes {
    const attributes: Attributes = {};
    for (;;) {
      this.#pass(idle);
      const next = this.#xml[this.#at];
      if (next === '>' || (next === '/' && this.#xml[this.#at + 1] === '>')) return attributes;
      this.#attribute(attributes);
    }
  }

  #end(): Tag | undefined {
    this.#at += '</'.length;
    const name = this.#upTo('>').trimEnd();
    if (name === this.#open.at(-1)?.name) return this.#open.pop();
    throw this.#malformed(`</${shorten(name.split(/\s/)[0] ?? '', 60)}> closes nothing that is open`);
  }

  #attribute(attributes: Attributes): void {
    const name = this.#upTo('=');
    const key = KEYS.get(name) ?? KEYS.get(name.trimEnd());
    if (!key && !ATTRIBUTE_NAME.test(name)) throw this.#malformed('a tag is broken');
    if (this.#xml[this.#at] === '"') this.#at++;
    else this.#pass(QUOTE);
    const value = this.#upTo(this.#xml.charAt(this.#at - 1));
    if (key && value) attributes[key] = this.#reference < this.#at ? this.#decode(value) : value;
  }

  #decode(value: string): string {
    const next = this.#xml.indexOf('&', this.#at);
    this.#reference = next < 0 ? this.#xml.length : next;
    return decode(value);
  }

  /** Takes what comes before a character, and steps over that. */
  #upTo(character: string): string {
    const from = this.#at;
    const end = this.#xml.indexOf(character, from);
    if (end < 0) throw this.#cutShort();
    this.#at = end + 1;
    return this.#xml.slice(from, end);
  }

  #pass(pattern: RegExp): void {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.#xml)) throw this.#broken();
    this.#at = pattern.lastIndex;
  }

  #broken(): DeviceError {
    return this.#xml.includes('<', this.#at + 1) ? this.#malformed('a tag is broken') : this.#cutShort();
  }

  #cutShort(): DeviceError {
    const length = count(this.#xml.length, 'character');
    return new DeviceError(`The page source is truncated: its XML stops after ${length}, unclosed. Capture it again.`);
  }

  #malformed(fault: string): DeviceError {
    const line = this.#xml.slice(0, this.#at).split('\n').length;
    return new DeviceError(`The page source is not well-formed XML: on line ${line}, ${fault}. Capture it again.`);
  }
}

export function absurd(fault: string): DeviceError {
  return new DeviceError(`The page source ${fault}, which no screen needs. Check that it is one screen's source.`);
}

/** The first document in the text. What follows it, such as a line from adb, is ignored. */
export function readXml(xml: string): Tag {
  if (xml.length > LONGEST_SOURCE) throw absurd(`has more than ${count(LONGEST_SOURCE, 'character')}`);
  const start = xml.trimStart().slice(0, 80);
  if (!start) throw new DeviceError('The page source is empty. Capture it again once the app shows something.');
  if (!start.startsWith('<')) {
    throw new DeviceError(`The page source is not XML: it starts with ${quote(shorten(start, 30))}.`);
  }
  return new Reader(xml).read();
}
