import type { Addition } from '../../agent/companion/companion.js';
import { Secret } from '../../core/secret.js';
import { placeholdersIn, type Vars } from '../../core/vars.js';
import type { Script } from '../store/store.js';

/** Vars as a file may hold them. */
export type Written = Pick<Script, 'vars' | 'secrets'>;

function isPlain(entry: [string, Vars[string]]): entry is [string, string | number | boolean] {
  return typeof entry[1] !== 'object';
}

/** The vars and secrets that a chat has been given, which stay for its later turns. */
export class ChatVars {
  /** Those of the config. */
  readonly #common: Vars;
  #own: Vars;
  /** The secrets from before a restart, whose values are gone. */
  readonly #lost: Set<string>;

  constructor(common: Vars, earlier?: Written) {
    this.#common = common;
    this.#own = { ...earlier?.vars };
    this.#lost = new Set(earlier?.secrets);
  }

  get own(): Vars {
    return this.#own;
  }

  get all(): Vars {
    const common = Object.entries(this.#common).filter(([name]) => !this.#lost.has(name));
    return { ...Object.fromEntries(common), ...this.#own };
  }

  get written(): Written {
    const { vars, secrets } = this.write(this.#own);
    return { vars, secrets: [...secrets, ...this.#lost] };
  }

  add(vars: Vars): void {
    this.#own = { ...this.#own, ...vars };
    for (const name of Object.keys(vars)) this.#lost.delete(name);
  }

  addSecretsOf(vars: Vars): void {
    this.add(Object.fromEntries(Object.entries(vars).filter(([, value]) => value instanceof Secret)));
  }

  /** The first secret that the text names and that has to be given again. */
  lostIn(text: string, given: Vars = {}): string | undefined {
    return placeholdersIn(text).find((name) => this.#lost.has(name) && !Object.hasOwn(given, name));
  }

  wordsOf(text: string): Addition {
    const named = placeholdersIn(text);
    return { text, vars: Object.fromEntries(Object.entries(this.all).filter(([name]) => named.includes(name))) };
  }

  /** Leaves out those of the config, which a spec has anyway. */
  write(vars: Vars): Written {
    const own = Object.entries(vars).filter(([name, value]) => this.#common[name] !== value);
    const secrets = own.filter(([, value]) => value instanceof Secret).map(([name]) => name);
    return { vars: Object.fromEntries(own.filter(isPlain)), secrets };
  }
}
