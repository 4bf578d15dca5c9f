import { ConfigError, messageOf } from '../../core/errors.js';
import { PLACEHOLDER } from '../../core/placeholders.js';
import { Secret } from '../../core/secret.js';
import { checkedVar } from '../../core/vars.js';
import { isScalar, type Json, type Scalar } from '../state/json.js';
import type { Slots } from '../state/path.js';

const WHOLE_SLOT = new RegExp(`^${PLACEHOLDER.source}$`, 'u');

/** The name, where the value is one slot and nothing else. */
export function slotOf(value: unknown): string | undefined {
  return typeof value === 'string' ? WHOLE_SLOT.exec(value)?.[1] : undefined;
}

function valueOf(name: string, slots: Slots): Scalar {
  const value = slots[name] === null ? null : checkedVar(name, slots);
  if (value instanceof Date) throw new ConfigError(`{{${name}}} is a Date, which no state holds. Give it as text.`);
  return value instanceof Secret ? value.reveal() : value;
}

export function fillText(text: string, slots: Slots, escape = (value: string) => value): string {
  return text.replace(PLACEHOLDER, (_, name: string) => escape(String(valueOf(name, slots))));
}

/** Text that is one whole slot takes the type of its value. */
export function filled(value: Json, slots: Slots): Json {
  const name = slotOf(value);
  if (name) return valueOf(name, slots);
  if (isScalar(value)) return typeof value === 'string' ? fillText(value, slots) : value;
  if (Array.isArray(value)) return value.map((item) => filled(item, slots));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [fillText(key, slots), filled(item, slots)]));
}

/** What the author's code throws is a fault of the task, and never a verdict. */
export function calling<Result>(what: string, code: () => Result): Result {
  let result: Result;
  try {
    result = code();
  } catch (error) {
    throw new ConfigError(`${what} threw: ${messageOf(error)}`, { cause: error });
  }
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new ConfigError(`${what} returned a promise. It works on the states that it is given, and cannot be async.`);
}
