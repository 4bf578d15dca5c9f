import type { Platform } from '../../core/settings.js';
import type { Presence } from '../../screen/check.js';
import { hasWildcard, parts, type Pattern } from '../../screen/pattern.js';
import type { FlowKey } from '../flow.js';
import { Names, objectOf, remarkOf, stringOf, templateOf } from './syntax.js';

const WILDCARDS = new Map([
  ['#', 'NUMBER'],
  ['*', 'ANYTHING'],
  ['@', 'ANYTHING'],
]);

/** What only a model or this package's reading of a screen can do. */
export class NotExportable extends Error {}

/** The body of one exported function, as it is written. */
export class Code {
  readonly key: FlowKey;
  readonly platform: Platform;
  readonly lines: string[] = [];
  /** The parameter for each var that has been used. */
  readonly vars = new Map<string, string>();
  /** What could not be exported. */
  readonly gaps: string[] = [];
  readonly #names: Names;

  constructor(key: FlowKey, taken: string[]) {
    this.key = key;
    this.platform = key.platform;
    this.#names = new Names(taken);
  }

  add(...lines: string[]): void {
    this.lines.push(...lines);
  }

  remark(text: string): void {
    this.add(`// ${remarkOf(text)}`);
  }

  /** Returns the constant's name. */
  constant(about: string, expression: string): string {
    const name = this.#names.from(about);
    this.add(`const ${name} = ${expression};`);
    return name;
  }

  /** A call that throws, so that what is missing can never pass. */
  byHand(what: string): string {
    this.gaps.push(what);
    return `byHand(${stringOf(what)})`;
  }

  /** The code that `write` returns, or one that throws in its place. */
  attempt(what: string, write: () => string): string {
    try {
      return write();
    } catch (error) {
      if (!(error instanceof NotExportable)) throw error;
      return this.byHand(`${what}: ${error.message}`);
    }
  }

  variable(name: string): string {
    const parameter = this.vars.get(name) ?? this.#names.from(name);
    this.vars.set(name, parameter);
    return parameter;
  }

  /** A string with its vars filled in. */
  text(text: Pattern): string {
    return this.#expression(text, (slot) => (WILDCARDS.has(slot) ? stringOf(`{{${slot}}}`) : this.variable(slot)));
  }

  /** A string, or a `like` pattern where it has wildcards. */
  pattern(pattern: Pattern): string {
    if (!hasWildcard(pattern)) return this.text(pattern);
    return `like${templateOf(this.#parts(pattern, (slot) => WILDCARDS.get(slot) ?? this.variable(slot)))}`;
  }

  target(target: Presence): string {
    const { role, id, name, position, value, checked, selected, disabled, invalid } = target;
    if (target.rows !== undefined) throw new NotExportable('a list may have more rows than it shows');
    if (this.platform !== 'web' && position !== undefined) throw new NotExportable('a phone does not number rows');
    if (this.platform !== 'web' && invalid !== undefined) throw new NotExportable('a phone marks no field as invalid');
    // "heart outline icon" is this package's description of a control, and no name that the app gave it.
    const isNamed = name !== '' && !(id && name.endsWith(' icon'));
    return objectOf({
      role: stringOf(role),
      id: id && stringOf(id),
      name: isNamed ? this.pattern(name) : undefined,
      in: target.in?.length ? `[${target.in.map((text) => this.pattern(text)).join(', ')}]` : undefined,
      position,
      value: value === undefined ? undefined : this.pattern(value),
      checked,
      selected,
      disabled,
      invalid,
    });
  }

  #parts(pattern: Pattern, codeOf: (slot: string) => string) {
    const given = parts(pattern).filter((part) => !('text' in part) || part.text !== '');
    return given.map((part) => ('text' in part ? part : { code: codeOf(part.slot) }));
  }

  #expression(pattern: Pattern, codeOf: (slot: string) => string): string {
    const all = this.#parts(pattern, codeOf);
    const [first] = all;
    if (all.length === 1 && first && 'code' in first) return first.code;
    return all.every((part) => 'text' in part) ? stringOf(all.map(({ text }) => text).join('')) : templateOf(all);
  }
}
