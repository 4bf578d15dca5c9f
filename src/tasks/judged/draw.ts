import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import type * as Distribution from 'pure-rand/distribution/uniformInt';
import type * as Generator from 'pure-rand/generator/xoroshiro128plus';
import { ConfigError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { shorten } from '../../core/text.js';
import { isScalar, type Json, type Scalar } from '../state/json.js';
import type { Slots } from '../state/path.js';
import { select } from '../state/select.js';
import { showValue } from '../state/show.js';
import type { Choices, Parameter, ParameterValues, Rules, Shown } from './definition.js';
import { expectGrounded, itemsAt } from './gather.js';

/** Loads the library at the first draw, which most workers never make. */
const require = createRequire(import.meta.url);

/** With this seed, a task takes its first template and every default that it has. */
export const DEFAULTS = 'defaults';
const MOST_REDRAWS = 100;
const ALPHABETS: Record<string, string> = { '#': '0123456789', '?': 'ABCDEFGHJKLMNPQRSTUVWXYZ' };

export interface Choice {
  shown: Shown;
  stored: Scalar;
}

/** A whole number, with both ends included. */
type Dice = (from: number, to: number) => number;

const plain = (value: Shown): Choice => ({ shown: value, stored: value });

export function choicesOf(values: Choices): Choice[] {
  if (Array.isArray(values)) return values.map(plain);
  return Object.entries(values).map(([shown, stored]) => ({ shown, stored }));
}

/** The steps of a range, counted in its last decimal. */
export function gridOf(parameter: Parameter & { type: 'integer' | 'float' }) {
  const factor = parameter.type === 'float' ? 10 ** (parameter.decimals ?? 2) : 1;
  const scaled = (end = Number.NaN) => Number((end * factor).toPrecision(15));
  return { factor, from: Math.ceil(scaled(parameter.min)), to: Math.floor(scaled(parameter.max)) };
}

function roll(parameter: Parameter, dice: Dice): Choice | undefined {
  if (parameter.type === 'string' && parameter.pattern) {
    const pick = (alphabet = '') => alphabet.charAt(dice(0, alphabet.length - 1));
    return plain(parameter.pattern.replace(/[#?]/g, (mark) => pick(ALPHABETS[mark])));
  }
  if ((parameter.type !== 'integer' && parameter.type !== 'float') || parameter.min === undefined) return undefined;
  const { factor, from, to } = gridOf(parameter);
  return plain(dice(from, to) / factor);
}

function choicesIn(state: Json, { path, shown, stored }: Parameter & { type: 'state' }, slots: Slots): Choice[] {
  expectGrounded([state], path, slots);
  const all = itemsAt(state, path, slots).map((item) => {
    const [name, value] = [shown, stored ?? shown].map((field) => (field ? select(item, field, slots) : item));
    if (isScalar(name) && name !== null && isScalar(value)) return { shown: name, stored: value };
    throw new ConfigError(`${path} matches ${showValue(item)}. Name plain fields of it with shown and stored.`);
  });
  // Nobody could tell which of two things with one name a sentence means.
  return all.filter((one) => all.every((other) => other.shown !== one.shown || other.stored === one.stored));
}

/** The value that a caller or a default gives. `choices` is unset where any value of the type will do. */
export function fixed(name: string, given: unknown, { type, choices }: { type: string; choices?: Choice[] }): Choice {
  const written = ['string', 'number', 'boolean'].includes(typeof given) ? String(given) : undefined;
  if (written === undefined) throw new ConfigError(`The parameter ${name} must be text, a number or a boolean.`);
  if (type === 'string') return plain(written);
  if (!choices) {
    const number = written.trim() === '' ? Number.NaN : Number(written);
    if (type === 'integer' ? Number.isInteger(number) : Number.isFinite(number)) return plain(number);
    throw new ConfigError(`The parameter ${name} is of the type ${type}, and cannot be "${written}".`);
  }
  const choice = choices.find(({ shown }) => String(shown) === written);
  if (choice) return choice;
  const known = choices.map(({ shown }) => String(shown));
  const hint = didYouMean(written, known) || ` It can be ${shorten(known.join(', '), 300) || 'nothing in this state'}.`;
  throw new ConfigError(`The parameter ${name} cannot be "${written}".${hint}`);
}

export function listedFor(parameter: Parameter): Choice[] | undefined {
  if (parameter.type === 'string') return parameter.values?.map((value) => plain(String(value)));
  if (parameter.type === 'boolean') return choicesOf(parameter.values ?? [true, false]);
  return parameter.type === 'enum' ? choicesOf(parameter.values) : undefined;
}

export interface Casting {
  seed: string;
  /** The caller's vars, which fix parameters. */
  given: Slots;
  /** The other vars, which fill only slots that are no parameter. */
  vars?: Slots;
}

/** The template and the parameters of one run. Each parameter is drawn when it is first used, from the state of that moment. */
export class Draw {
  state: Json;
  readonly seed: string;
  /** Stored values. */
  readonly parameters: ParameterValues;
  /** Those, and the other vars. */
  readonly slots: Slots;
  readonly #rules: Rules;
  readonly #given: Slots;
  readonly #drawn = new Map<string, Choice>();

  constructor(rules: Rules, state: Json, { seed, given, vars }: Casting) {
    [this.#rules, this.#given, this.state, this.seed] = [rules, given, state, seed];
    const lazy = this.#names.map((name) => [name, { enumerable: true, get: () => this.#get(name).stored }]);
    this.parameters = Object.defineProperties({}, Object.fromEntries(lazy));
    this.slots = Object.defineProperties({ ...vars, ...given }, Object.fromEntries(lazy));
  }

  get #names(): string[] {
    return Object.keys(this.#rules.parameters ?? {});
  }

  get template(): string {
    const { goal = '', templates = [goal] } = this.#rules;
    return templates[this.seed === DEFAULTS ? 0 : this.#dice('')(0, templates.length - 1)] ?? goal;
  }

  /** Draws all that are left, and gives the shown values. */
  shown(): Record<string, Shown> {
    return Object.fromEntries(this.#names.map((name) => [name, this.#get(name).shown]));
  }

  /** A stored value that the parameter could have had, and has not. */
  alternativeTo(name: string): Choice | undefined {
    const parameter = this.#rules.parameters?.[name];
    return parameter && this.#sample(parameter, this.#dice(`not ${name}`), this.#get(name));
  }

  /** Each has a stream of its own, so that to fix or add one parameter changes no other. */
  #dice(stream: string): Dice {
    const { xoroshiro128plusFromState } = require('pure-rand/generator/xoroshiro128plus') as typeof Generator;
    const { uniformInt } = require('pure-rand/distribution/uniformInt') as typeof Distribution;
    const hash = createHash('sha256')
      .update(JSON.stringify([this.seed, this.#rules.name, stream]))
      .digest();
    const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((at) => hash.readInt32BE(at)));
    return (from, to) => uniformInt(generator, from, to);
  }

  #choices(parameter: Parameter): Choice[] | undefined {
    return parameter.type === 'state' ? choicesIn(this.state, parameter, this.slots) : listedFor(parameter);
  }

  #sample(parameter: Parameter, dice: Dice, taken: Choice | undefined): Choice | undefined {
    const isFree = (choice?: Choice) => choice?.stored !== taken?.stored;
    const choices = this.#choices(parameter)?.filter(isFree);
    if (choices) return choices.length ? choices[dice(0, choices.length - 1)] : undefined;
    return Array.from({ length: taken ? MOST_REDRAWS : 1 }, () => roll(parameter, dice)).find(isFree);
  }

  #get(name: string): Choice {
    const choice = this.#drawn.get(name) ?? this.#draw(name, this.#rules.parameters?.[name] as Parameter);
    this.#drawn.set(name, choice);
    return choice;
  }

  #draw(name: string, parameter: Parameter): Choice {
    const fix = (value: unknown) => fixed(name, value, { type: parameter.type, choices: this.#choices(parameter) });
    const given = this.#given[name] ?? (this.seed === DEFAULTS ? parameter.default : undefined);
    if (given !== undefined) return fix(given);
    const taken = parameter.differsFrom === undefined ? undefined : this.#get(parameter.differsFrom);
    const choice = this.#sample(parameter, this.#dice(name), taken);
    if (choice) return choice;
    if (parameter.default !== undefined && !taken) return fix(parameter.default);
    const source = parameter.type === 'state' ? ` from ${parameter.path}` : '';
    throw new ConfigError(
      `The parameter ${name} has nothing to draw${source}${taken ? ` that differs from ${parameter.differsFrom}` : ''}. ` +
        'Give it more to draw from, or fix it in vars.',
    );
  }
}
