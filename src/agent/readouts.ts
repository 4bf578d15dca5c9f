import { CalendarDay, DAY } from '../core/moment.js';
import type { Privacy } from '../core/privacy.js';
import { isUnseen, pathsIn, textOf } from './paths.js';

const canTell = (part: unknown) => ['string', 'number', 'bigint'].includes(typeof part) || part instanceof Date;

function valuesIn(whole: unknown): unknown[] {
  const parts = pathsIn('', whole).filter(([path, part]) => !path.endsWith('.length') || typeof part !== 'number');
  return parts.map(([, part]) => part).filter((part) => canTell(part) && part !== '');
}

/** A date that was read off a screen is that day in every zone. */
export function asRead(part: unknown): unknown {
  return part instanceof Date && part.getTime() % DAY === 0 ? new CalendarDay(part) : part;
}

/**
 * What only the agent knows of the values that a test's goals have returned: which are private, and which are days.
 * It goes by the value and not by a name, so it holds wherever a loop or a handler has taken one.
 */
export class Readouts {
  readonly #private = new Set<string>();
  readonly #dates = new WeakSet<Date>();

  /** `shown` is the output as a model may see it, where something in it is private. */
  note(output: unknown, shown: unknown): void {
    for (const part of valuesIn(output)) {
      if (part instanceof Date) this.#dates.add(part);
      if (isUnseen(part, shown)) this.#private.add(textOf(part));
    }
  }

  /** Whether it is a private value, or holds one. */
  isPrivate(value: unknown): boolean {
    return this.#private.size > 0 && valuesIn(value).some((part) => this.#private.has(textOf(part)));
  }

  /** Makes a text as private as the values that it was made from. */
  derive<Made>(made: Made, from: unknown): Made {
    if (typeof made === 'string' && this.isPrivate(from)) this.#private.add(made);
    return made;
  }

  /** A single value as a goal must be given it. `privacy` learns whether to hide it. */
  asVar(value: unknown, privacy: Privacy | undefined): unknown {
    if (!canTell(value)) return value;
    if (!this.isPrivate(value)) return value instanceof Date && this.#dates.has(value) ? asRead(value) : value;
    privacy?.learn(textOf(value));
    return textOf(value);
  }

  /** A copy for a message or a file, with a stand-in for each private value. */
  veiled(value: unknown, privacy: Privacy | undefined): unknown {
    if (!this.isPrivate(value)) return value;
    const veil = function (this: Record<string, unknown>, key: string, json: unknown) {
      const part = typeof json === 'bigint' ? String(json) : (this[key] ?? json);
      if (part instanceof Map) return Object.fromEntries(part);
      return part instanceof Set ? [...part] : canTell(part) ? hide(part) : json;
    };
    const hide = (part: unknown) => (this.isPrivate(part) ? (privacy?.learn(textOf(part)) ?? '[private]') : part);
    return JSON.parse(JSON.stringify(value, veil));
  }
}
