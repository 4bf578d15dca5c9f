import { ConfigError } from '../core/errors.js';
import type { Privacy } from '../core/privacy.js';
import { didYouMean } from '../core/suggest.js';
import { timeOf } from '../core/vars.js';
import { isUnseen, pathsIn, textOf } from './paths.js';
import { asRead, Readouts } from './readouts.js';

const PARTS_SHOWN = 5;

interface Kept {
  value: unknown;
  /** The value as a model may see it. Unset where nothing in it is private. */
  shown?: unknown;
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
  /** Of every output, also one that is not kept. */
  readonly readouts = new Readouts();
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
    const parts = new Map(pathsIn(name, kept.value));
    const found = [...parts].find(([at, part]) => at === path || (part instanceof Date && timeOf(at) === path));
    if (found?.[1] === undefined || found[1] === null) throw noPart(path, parts);
    const [at, part] = found;
    if (!isUnseen(part, kept.shown)) return [at, asRead(part)];
    privacy?.learn(textOf(part));
    return [at, textOf(part)];
  }
}
