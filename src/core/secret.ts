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

/** An app may show a card number in groups, or a code in capitals. A short value or a plain word is too common for that. */
function searchFor(value: string): RegExp {
  const characters = Array.from(value.replace(/[\s-]/g, ''));
  if (characters.length >= 6 && /\d/.test(value))
    return new RegExp(characters.map(escapeRegExp).join(String.raw`[\s-]*`), 'gi');
  // A screen's text arrives on one line, with its spaces folded.
  return new RegExp(escapeRegExp(value.trim() || value).replace(/\s+/g, String.raw`\s+`), 'g');
}

/** The secrets that a test has used so far. An app may show one long after it was typed. */
export class Secrets {
  readonly #known = new Map<string, { name: string; search: RegExp }>();

  add(vars: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(vars)) {
      if (value instanceof Secret) this.#known.set(value.reveal(), { name, search: searchFor(value.reveal()) });
    }
  }

  /** Puts each secret's `{{name}}` in place of its value. */
  mask(text: string): string {
    const longestFirst = [...this.#known].sort(([a], [b]) => b.length - a.length).map(([, secret]) => secret);
    const names = longestFirst.map(({ name }) => escapeRegExp(`{{${name}}}`)).join('|');
    // What is masked already stays as it is, even where a secret is part of a name.
    const maskOne = (rest: string, { name, search }: (typeof longestFirst)[number]) =>
      rest
        .split(new RegExp(`(${names})`))
        .map((piece, at) => (at % 2 ? piece : piece.replace(search, () => `{{${name}}}`)))
        .join('');
    return longestFirst.reduce(maskOne, text);
  }
}
