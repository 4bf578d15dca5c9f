import { inspect } from 'node:util';
import { ConfigError } from './errors.js';

export const HIDDEN = '[secret]';

/** Kept for the process, because an app may show one test's secret to the next. */
const marked = new Set<string>();

/** Every value that has been given to `secret()`. */
export function markedValues(): ReadonlySet<string> {
  return marked;
}

/** A value that reaches the field it is typed into, and no model, flow or report. */
export class Secret {
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
    marked.add(value);
  }

  /** The value itself, for a page object. It stays masked in steps, in their errors and on later screens. */
  reveal(): string {
    return this.#value;
  }

  /** Always `[secret]`, so that a template string cannot leak it. */
  toString(): string {
    return HIDDEN;
  }

  /** Always `[secret]`, so that a report cannot leak it. */
  toJSON(): string {
    return HIDDEN;
  }

  [inspect.custom](): string {
    return HIDDEN;
  }
}

/**
 * Marks a var as secret. The model sees only its `{{name}}`.
 *
 * @example
 * await agent.run('Sign in with {{password}}', { vars: { password: secret(process.env.PASSWORD) } });
 */
export function secret(value: string | undefined): Secret {
  if (typeof value === 'string' && value !== '') return new Secret(value);
  const given =
    value === '' ? 'an empty string' : value === undefined ? 'undefined' : `a value of type ${typeof value}`;
  throw new ConfigError(`secret() needs text, but got ${given}. If it comes from an environment variable, set that.`);
}
