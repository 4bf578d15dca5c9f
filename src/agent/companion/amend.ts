// How a person's words join a goal. The result is an ordinary sentence with its vars, which a spec can hold.
import { Secret } from '../../core/secret.js';
import { Secrets } from '../../core/secrets.js';
import { hasStandIn } from '../../core/stand-in.js';
import { escapeRegExp } from '../../core/text.js';
import { placeholdersIn, type Vars } from '../../core/vars.js';
import { LOCKED_APP, sentenceOf } from '../goal.js';
import type { Addition, Worded } from './companion.js';
import { freeName } from './names.js';

type Value = Vars[string];

/** What a goal's sentence would take for a var, or refuse as a misspelt one. */
const NO_PLAIN_TEXT = new RegExp(String.raw`[{}]*(?:\{\{[^{}]*\}\}|\{\{|\}\})[{}]*|<${LOCKED_APP}>`, 'g');
const ENDS_A_SENTENCE = /[.!?…。！？]["”')]?$/u;

function isSameValue(a: Value | undefined, b: Value): boolean {
  return a instanceof Secret && b instanceof Secret ? a.reveal() === b.reveal() : a === b;
}

/** One goal, to which additions are joined in turn. */
export class Amendment implements Worded {
  sentence: string;
  readonly vars: Vars;
  readonly #secrets: Secrets;

  constructor({ sentence, vars }: Worded, secrets = new Secrets()) {
    this.sentence = sentenceOf({ kind: 'run', sentence });
    this.vars = { ...vars };
    this.#secrets = secrets;
    secrets.add(vars);
  }

  /** Returns the name that each of its vars has in the goal, where one with another value may have had its own. */
  join({ text, vars = {} }: Addition): Map<string, string> {
    const names = new Map(Object.entries(vars).map(([name, value]) => [name, this.#declare(name, value)]));
    const own = [...names.keys()].map((name) => escapeRegExp(name)).join('|') || '(?!)';
    const added = text
      .split(new RegExp(String.raw`\{\{(${own})\}\}`))
      .map((piece, at) => (at % 2 === 0 ? this.#asText(piece) : `{{${names.get(piece)}}}`))
      .join('')
      .trim();
    const stop = ENDS_A_SENTENCE.test(this.sentence) ? '' : '.';
    if (added) this.sentence = sentenceOf({ kind: 'run', sentence: `${this.sentence}${stop} ${added}` });
    return names;
  }

  /** What may not stand in a sentence travels as a var: a secret, a private value, and braces. */
  #asText(words: string): string {
    let at = 0;
    const pieces = this.#secrets.echoesIn(words).map(({ from, to, standIn }) => {
      const before = words.slice(at, Math.max(at, from));
      at = to;
      return this.#withoutBraces(before) + this.#hide(words.slice(from, to), standIn);
    });
    return pieces.join('') + this.#withoutBraces(words.slice(at));
  }

  #hide(value: string, standIn: string): string {
    if (hasStandIn(standIn)) return `{{${this.#declare('private', value)}}}`;
    const [name = 'secret'] = placeholdersIn(standIn);
    return `{{${this.#declare(name, new Secret(value))}}}`;
  }

  #withoutBraces(words: string): string {
    // A var that has its own placeholder for a value would pass for a secret.
    const nameFor = (text: string) => (text.includes('text') ? 'words' : 'text');
    return words.replace(NO_PLAIN_TEXT, (text) => `{{${this.#declare(nameFor(text), text)}}}`);
  }

  #declare(wanted: string, value: Value): string {
    const named = placeholdersIn(this.sentence);
    const isTaken = (name: string) =>
      Object.hasOwn(this.vars, name) ? !isSameValue(this.vars[name], value) : named.includes(name);
    const name = freeName(wanted, isTaken);
    this.vars[name] = value;
    this.#secrets.add({ [name]: value });
    return name;
  }
}

/** The goal with the additions joined to it. `secrets` are the test's, whose values are kept out of the sentence. */
export function amended(goal: Worded, additions: Addition[], secrets?: Secrets): Worded {
  const amendment = new Amendment(goal, secrets);
  for (const addition of additions) amendment.join(addition);
  return { sentence: amendment.sentence, vars: amendment.vars };
}
