import { ConfigError, messageOf } from '../../../core/errors.js';
import { Secret } from '../../../core/secret.js';
import { quote } from '../../../core/text.js';
import { describe, truthOf } from './operations.js';
import type { Expression, Term } from './parse.js';

type Lookup = (name: string) => unknown;

function valueOf(term: Term, values: Map<string, unknown>): unknown {
  if (term.kind === 'value') return term.value;
  if (term.kind === 'var') return values.get(term.name);
  const operand = (at: number) => () => term.terms[at] && valueOf(term.terms[at], values);
  return term.operation.apply(operand(0), operand(1));
}

/** Every var is looked up first, so one that is missing is an error even where its value would not have counted. */
export function holds(
  { source, names, term }: Expression,
  lookUp: Lookup,
  isPrivate?: (value: unknown) => boolean,
): boolean {
  const values = new Map(names.map((name) => [name, lookUp(name)]));
  try {
    const hidden = names.find((name) => values.get(name) instanceof Secret);
    if (hidden) throw new Error(`{{${hidden}}} is a secret, and the answer would tell of it. Use a function`);
    return truthOf(valueOf(term, values));
  } catch (error) {
    const veiled = names.find((name) => isPrivate?.(values.get(name)));
    const why = veiled
      ? `Why is not shown, since {{${veiled}}} is private. Check the types of its vars`
      : messageOf(error);
    throw new ConfigError(`The expression ${quote(source)} has no answer. ${why}.`);
  }
}

/** What its vars are, for the message of an expression that should have held. */
export function explain({ names }: Expression, lookUp: Lookup): string {
  return names.map((name) => `{{${name}}} is ${describe(lookUp(name))}`).join(', ') || 'false';
}
