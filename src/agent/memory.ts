import { ConfigError } from '../core/errors.js';
import { CalendarDay, DAY } from '../core/moment.js';
import type { Privacy } from '../core/privacy.js';
import { Secret } from '../core/secret.js';
import { didYouMean } from '../core/suggest.js';
import { timeOf } from '../core/vars.js';

const PARTS_SHOWN = 5;

interface Kept {
  value: unknown;
  /** The value as a model may see it. Unset where nothing in it is private. */
  shown?: unknown;
}

function isWhole(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !(value instanceof Date || value instanceof Secret);
}

/** Every single value within, by its path, such as `order.items.0.name`. */
function partsOf(path: string, value: unknown, outer: unknown[] = []): [string, unknown][] {
  if (!isWhole(value)) return [[path, typeof value === 'bigint' ? String(value) : value]];
  if (outer.includes(value)) return [];
  const list = value instanceof Set ? [...value] : value;
  const entries = list instanceof Map ? [...list] : Object.entries(list);
  if (Array.isArray(list)) entries.push(['length', list.length]);
  return entries.flatMap(([key, part]) => partsOf(`${path}.${key}`, part, [...outer, value]));
}

/** A schema can turn a private value into anything, so all counts as private that the model has not seen. */
function isPrivate([path, part]: [string, unknown], { shown }: Kept): boolean {
  if (shown === undefined || typeof part === 'boolean') return false;
  const json = part instanceof Date ? part.toJSON() : part;
  return !partsOf(rootOf(path), shown).some(([, seen]) => seen === json);
}

function noPart(path: string, parts: Map<string, unknown>): ConfigError {
  const paths = [...parts.keys()].filter((each) => parts.get(each) !== undefined && parts.get(each) !== null);
  const inner = paths.filter((each) => each.startsWith(`${path}.`));
  const some = (inner.length ? inner : paths).slice(0, PARTS_SHOWN).map((each) => `{{${each}}}`);
  if (inner.length)
    return new ConfigError(`{{${path}}} is a list or an object. Name one value in it, such as ${some.join(', ')}.`);
  const hint = didYouMean(path, paths) || (some.length ? ` It has ${some.join(', ')}.` : '');
  return new ConfigError(`{{${path}}} has no value in the output that was kept as "${rootOf(path)}".${hint}`);
}

/** The name that a path such as `order.id` starts with. */
export function rootOf(path: string): string {
  return path.replace(/\..*/, '');
}

/** The outputs that one test has kept by `outputVariable`, for the later goals of all its agents. */
export class Memory {
  /** A name with no entry of its own is owed by a goal that has not passed. */
  readonly #kept = new Map<string, Kept | undefined>();

  /** Each as its goal returned it, with true private values. They are for code, and never for a model. */
  get values(): Record<string, unknown> {
    return Object.fromEntries([...this.#kept].flatMap(([name, kept]) => (kept ? [[name, kept.value]] : [])));
  }

  keep(name: string, value: unknown, shown?: unknown): void {
    this.#kept.set(name, { value, shown });
  }

  /** Until it is kept again the name has no value, not even that of the option `vars`. */
  forget(name: string): void {
    this.#kept.set(name, undefined);
  }

  /** The vars for those of these placeholders that name a kept output. `privacy` learns which of them to hide. */
  recall(placeholders: string[], privacy: Privacy | undefined): Record<string, unknown> {
    const vars = placeholders.filter((path) => this.#kept.has(rootOf(path))).map((path) => this.#varAt(path, privacy));
    return Object.fromEntries(vars);
  }

  #varAt(path: string, privacy: Privacy | undefined): [string, unknown] {
    const name = rootOf(path);
    const kept = this.#kept.get(name);
    if (!kept) throw new ConfigError(`{{${path}}} has no value, because the goal that keeps "${name}" has not passed.`);
    const parts = new Map(partsOf(name, kept.value));
    const found = [...parts].find(([at, part]) => at === path || (part instanceof Date && timeOf(at) === path));
    if (found?.[1] === undefined || found[1] === null) throw noPart(path, parts);
    const [at, part] = found;
    if (part instanceof Secret || !isPrivate(found, kept))
      return [at, part instanceof Date && part.getTime() % DAY === 0 ? new CalendarDay(part) : part];
    const text = typeof part === 'string' ? part : part instanceof Date ? part.toJSON() : JSON.stringify(part);
    privacy?.learn(text);
    return [at, text];
  }
}
