/** Keeps a var called `user` or `path` from taking its value from the system. */
const PREFIX = 'TEST_';

/** `firstName` gives `TEST_FIRST_NAME`. */
function variableAfter(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .match(/[A-Za-z\d]+/g);
  return PREFIX + (words?.join('_').toUpperCase() ?? 'SECRET');
}

/** The environment variables of one spec, which stand for what it may not hold. */
export class Environment {
  readonly #given: NodeJS.ProcessEnv;
  /** Undefined for a value that has been lost, and so cannot be known to equal another. */
  readonly #values = new Map<string, string | undefined>();

  constructor(given: NodeJS.ProcessEnv) {
    this.#given = given;
  }

  get variables(): string[] {
    return [...this.#values.keys()];
  }

  valueOf(variable: string): string | undefined {
    return this.#values.get(variable) ?? (this.#given[variable] || undefined);
  }

  /** One that is set to something else belongs to another spec. */
  variableFor(name: string, value: string | undefined): string {
    for (let number = 1; ; number++) {
      const variable = variableAfter(name) + (number === 1 ? '' : `_${number}`);
      const fits = this.#values.has(variable)
        ? value !== undefined && this.#values.get(variable) === value
        : value === undefined || (this.#given[variable] || value) === value;
      if (!fits) continue;
      this.#values.set(variable, value);
      return variable;
    }
  }
}
