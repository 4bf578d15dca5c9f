import { Secret } from '../../core/secret.js';
import type { Secrets } from '../../core/secrets.js';
import type { Vars } from '../../core/vars.js';
import { Environment } from './environment.js';
import { Code, type Expression, type Fields } from './source.js';
import type { Turn } from './turn.js';

/** A private value in a message gets such a name, which is all that is known of it after a restart. */
const PRIVATE_NAME = /^private\d*$/;

export function withoutConfidences(text: string, secrets: Secrets): string {
  return secrets.privacy.maskPrinted(secrets.mask(text));
}

/** Whether a file that others read may not hold the text. */
export function isConfidential(text: string, secrets: Secrets): boolean {
  const { privacy } = secrets;
  return secrets.isPastedIn(text) || privacy.echoesIn(text).length > 0 || privacy.maskPrinted(text) !== text;
}

/** The values of a spec. Those that it may not hold come from the environment. */
export class Values {
  readonly environment: Environment;
  readonly problems: string[] = [];
  hasSecrets = false;
  readonly #given = new Map<Turn, Vars>();
  readonly #secrets: Secrets;
  readonly #isTyped: boolean;

  constructor({ secrets, env, spec }: { secrets: Secrets; env: NodeJS.ProcessEnv; spec: string }) {
    this.environment = new Environment(env);
    this.#secrets = secrets;
    this.#isTyped = /tsx?$/.test(spec);
  }

  /** The turn's vars as the spec writes them. */
  declare(turn: Turn): Fields {
    const { script, hidden } = turn;
    const given: Vars = { ...script.vars, ...hidden };
    const written = Object.entries(given).map(([name, value]) => [name, this.write(name, value)]);
    for (const name of script.secrets.filter((each) => !Object.hasOwn(hidden, each))) {
      const variable = this.environment.variableFor(name, undefined);
      const value = this.environment.valueOf(variable);
      written.push([name, this.#secretIn(variable)]);
      if (value !== undefined) given[name] = new Secret(value);
      else
        this.problems.push(
          `The secret {{${name}}} was not kept when live mode was restarted. Start it with ${variable} set, or send the goal again.`,
        );
    }
    this.#given.set(turn, given);
    return Object.fromEntries(written) as Fields;
  }

  /** What those come to when it runs. */
  varsOf(turn: Turn): Vars {
    return this.#given.get(turn) ?? {};
  }

  write(name: string, value: Vars[string]): Expression {
    const text = value instanceof Secret ? value.reveal() : String(value);
    const variable = () => this.environment.variableFor(name, text);
    if (value instanceof Secret || this.#secrets.isPastedIn(text)) return this.#secretIn(variable());
    const isPrivate = isConfidential(text, this.#secrets) || (this.#secrets.privacy.isOn && PRIVATE_NAME.test(name));
    // It stays a plain var, as it was when its route was recorded.
    if (isPrivate) return new Code(`process.env.${variable()}${this.#isTyped ? '!' : ''}`);
    return typeof value === 'object' ? text : value;
  }

  #secretIn(variable: string): Code {
    this.hasSecrets = true;
    return new Code(`secret(process.env.${variable})`);
  }
}
