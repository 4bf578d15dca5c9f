import { hasParts } from '../../agent/paths.js';
import type { Readouts } from '../../agent/readouts.js';
import { ConfigError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { checkedVar, placeholdersIn, spoken } from '../../core/vars.js';
import type { Values } from './definition.js';
import { isPartOf } from './step.js';

/** Stands for a var whose step gave no output, so that an older value of that name is not used in its place. */
export class Unset {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** An output that the agent has kept too, and that goals get from there, as those after the workflow do. */
export class Remembered {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }
}

/** The entries that have a value. A later one hides an earlier one. */
export function valuesOf(entries: Iterable<[string, unknown]>): Values {
  const set = [...new Map(entries)].filter(([, value]) => !(value instanceof Unset));
  return Object.fromEntries(set.map(([name, value]) => [name, bare(value)]));
}

const bare = (value: unknown) => (value instanceof Remembered ? value.value : value);

/** Own fields only, so that no name leads to a prototype. */
function partOf(value: unknown, keys: string[]): unknown {
  const [key, ...rest] = keys;
  if (key === undefined || value instanceof Unset) return value;
  const isReachable = hasParts(value) || (typeof value === 'string' && key === 'length');
  return isReachable && Object.hasOwn(Object(value), key) ? partOf(Reflect.get(Object(value), key), rest) : undefined;
}

/** The vars that a step can see. */
export class Scope {
  readonly #own: () => [string, unknown][];
  readonly #ofTest: () => Values;

  /** Both are asked each time, since steps set vars as they go. Later entries hide earlier ones, and all the test's. */
  constructor(own: () => [string, unknown][], ofTest: () => Values) {
    this.#own = own;
    this.#ofTest = ofTest;
  }

  get values(): Values {
    return valuesOf(this.#entries());
  }

  with(values: Values): Scope {
    return new Scope(() => [...this.#own(), ...Object.entries(values)], this.#ofTest);
  }

  /** Whether the name leads into a var of the workflow, even one that lacks that part or is unset. */
  has(name: string): boolean {
    return this.#own().some(([root]) => isPartOf(name, root));
  }

  isRemembered(name: string): boolean {
    return this.#own().findLast(([root]) => isPartOf(name, root))?.[1] instanceof Remembered;
  }

  readonly get = (name: string): unknown => {
    const [root = name, entry] = this.#entries().findLast(([each]) => isPartOf(name, each)) ?? [];
    const whole = bare(entry);
    const value = partOf(whole, name.slice(root.length).split('.').slice(1));
    if (value instanceof Unset) throw new ConfigError(`{{${name}}} has no value, because ${value.reason}`);
    if (value !== undefined) return value;
    const near = Object.keys(hasParts(whole) ? whole : {}).map((key) => `${root}.${key}`);
    throw new ConfigError(`{{${name}}} has no value.${didYouMean(name, [...near, ...Object.keys(this.values)])}`);
  };

  /** A text that is one var becomes its value. In a longer one each var is put in once, and is not read again. */
  fill(written: unknown, readouts: Readouts): unknown {
    if (typeof written !== 'string') return written;
    const names = placeholdersIn(written);
    if (names[0] && /^\{\{[^{}]*\}\}$/.test(written)) return this.get(names[0]);
    const values = names.map((name) => [name, checkedVar(name, { [name]: this.get(name) })] as const);
    const misfit = values.find(([, value]) => typeof value === 'object');
    if (misfit)
      throw new ConfigError(`{{${misfit[0]}}} is a secret or a Date, so it cannot be a part of a longer text.`);
    const vars = Object.fromEntries(values.map(([name, value]) => [name, String(value)]));
    return readouts.derive(spoken({ sentence: written, vars }), Object.values(vars));
  }

  #entries(): [string, unknown][] {
    return [...Object.entries(this.#ofTest()), ...this.#own()];
  }
}
