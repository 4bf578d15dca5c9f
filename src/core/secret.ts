import { inspect } from 'node:util';
import { ConfigError } from './errors.js';
import { escapeRegExp } from './text.js';

const HIDDEN = '[secret]';

/** A value that reaches the field it is typed into, and no model, flow or report. */
export class Secret {
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
  }

  reveal(): string {
    return this.#value;
  }

  toString(): string {
    return HIDDEN;
  }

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

/** The secrets that a test has used so far. An app may show one long after it was typed. */
export class Secrets {
  readonly #names = new Map<string, string>();
  #search: RegExp | undefined;

  add(vars: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(vars)) {
      if (!(value instanceof Secret)) continue;
      // A screen's text arrives on one line, so a secret with odd spaces also has to be known in that form.
      const forms = [value.reveal(), value.reveal().replace(/\s+/g, ' ').trim()].filter(Boolean);
      for (const form of forms) this.#names.set(form, name);
    }
    const longestFirst = [...this.#names.keys()].sort((a, b) => b.length - a.length);
    this.#search = longestFirst.length ? new RegExp(longestFirst.map(escapeRegExp).join('|'), 'g') : undefined;
  }

  /** Puts each secret's `{{name}}` in place of its value. */
  mask(text: string): string {
    return this.#search ? text.replace(this.#search, (value) => `{{${this.#names.get(value)}}}`) : text;
  }
}
