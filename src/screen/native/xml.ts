// Page sources are tags and attributes and nothing else, and most attributes say "false". The quickest XML library
// spends longer on those than a whole look may take, so this reads the subset and lets one pattern skip them.
import { DeviceError } from '../../core/errors.js';
import { count, quote, shorten } from '../../core/text.js';

export interface Tag {
  name: string;
  /** Without the flags that are off, unless their being off is news. */
  attributes: Partial<Record<string, string>>;
  children: Tag[];
}

export const LONGEST_SOURCE = 100_000_000;
const MOST_TAGS = 200_000;
/** Twice what any driver can be set to, and little enough for the passes that recurse. */
const DEEPEST = 1000;

const KEPT = 'text|content-desc|hint|name|label|value|placeholderValue|enabled|displayed|visible|accessible';
const IDLE = `(?!${KEPT})[\\w-]+="(?:false)?"|(?:index|a11y-important|focusable|window-id)="\\w*"`;
const ATTRIBUTE = new RegExp(`(?: (?:${IDLE})){0,40}\\s+([\\w:.-]+)\\s*=\\s*(?:"([^"]*)"|'([^']*)')`, 'y');
const START = /<([^\s<>/!?="']+)/y;
const START_END = /\s*\/?>/y;
const END = /<\/([^\s<>]+)\s*>/y;
const ASIDE = /<\?[^]*?\?>|<!--[^]*?-->|<!DOCTYPE[^<>]*>/y;
const ENTITIES: Partial<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function decode(value: string): string {
  if (!value.includes('&')) return value;
  return value.replace(/&(?:#(\d+|x[\da-fA-F]+)|([a-z]+));/g, (whole, digits?: string, name?: string) => {
    if (!digits) return (name && Object.hasOwn(ENTITIES, name) && ENTITIES[name]) || whole;
    const code = Number(`0${digits}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
  });
}

class Reader {
  readonly #xml: string;
  readonly #open: Tag[] = [];
  #at = 0;
  #tags = 0;

  constructor(xml: string) {
    this.#xml = xml;
  }

  read(): Tag {
    for (;;) {
      this.#at = this.#xml.indexOf('<', this.#at);
      if (this.#at < 0) throw this.#cutShort();
      const closed = this.#step();
      if (closed && this.#open.length === 0) return closed;
    }
  }

  /** Reads one tag, and returns the element that it ends. */
  #step(): Tag | undefined {
    const name = this.#take(START)?.[1];
    if (name) return this.#start(name);
    const end = this.#take(END)?.[1];
    if (end && end === this.#open.at(-1)?.name) return this.#open.pop();
    if (end) throw this.#malformed(`</${shorten(end, 60)}> closes nothing that is open`);
    if (!this.#take(ASIDE)) throw this.#broken();
    return undefined;
  }

  #start(name: string): Tag | undefined {
    if (++this.#tags > MOST_TAGS) throw absurd(`has more than ${count(MOST_TAGS, 'element')}`);
    if (this.#open.length > DEEPEST) throw absurd(`is nested more than ${count(DEEPEST, 'level')} deep`);
    const tag: Tag = { name, attributes: {}, children: [] };
    for (let found = this.#take(ATTRIBUTE); found; found = this.#take(ATTRIBUTE)) {
      tag.attributes[found[1] ?? ''] = decode(found[2] ?? found[3] ?? '');
    }
    if (!this.#take(START_END)) throw this.#broken();
    this.#open.at(-1)?.children.push(tag);
    if (this.#xml[this.#at - 2] === '/') return tag;
    this.#open.push(tag);
    return undefined;
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#xml);
    if (found) this.#at = pattern.lastIndex;
    return found;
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

export function depthOf({ children }: Tag): number {
  return 1 + children.reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0);
}
