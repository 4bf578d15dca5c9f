// Keeps YAML from changing a task's unquoted text in silence.
import type { Document } from 'yaml';
import { plainScalarsOf, type Slip, type Spot } from '../../flows/store/slips.js';
import { yaml } from '../../flows/store/source.js';

/** The field of a task, a workflow or a step that these keys lead into. */
function optionOf([first, ...rest]: string[]): string | undefined {
  if (first === 'branches') return optionOf(rest.slice(1));
  return first === 'steps' || first === 'then' || first === 'else' ? optionOf(rest) : first;
}

const LOST_NOT = 'Text that starts with ! needs quotes round it, with the ! inside them.';
const OF_STATE = ['parameters', 'setup', 'criteria', 'answer', 'start', 'cases'];

/** Whether what YAML took for a number, a boolean or null is better kept as it was written. */
export function takesText({ scalar, keys, isKey, map }: Spot): boolean {
  const [option, field] = [optionOf(keys), keys.at(-1)];
  if (isKey) return true;
  if (option === 'vars' || option === 'loopOver') return scalar.value !== null;
  if (option === 'parameters' && map?.get('type') === 'string') return scalar.value !== null;
  // In a state 9.50 is a number, but 01234 is no number that JSON has.
  if (OF_STATE.includes(option ?? '')) return /^0\d/.test(scalar.source ?? '');
  if (option !== 'output' || (field !== 'enum' && field !== 'const')) return false;
  return scalar.value !== null && !/number|integer|boolean/.test(String(map?.get('type')));
}

/** A comment after one word of ours, as in `effort: low # enough`, is just that. After free text, nobody can tell. */
function isCutShort({ scalar: { value, comment }, keys, isKey }: Spot): boolean {
  const option = optionOf(keys);
  if (isKey || !comment || value === null) return false;
  const isTight = /^\S/.test(comment);
  if (typeof value !== 'string') return isTight && option === 'vars';
  return isTight || /\s/.test(value) || option === 'goal' || option === 'vars';
}

/** Where YAML has taken a part of the text for a comment, an anchor or a tag. */
export function findLostText(document: Document): Slip[] {
  const aliased = new Set<string>();
  yaml().visit(document, { Alias: (_, { source }) => void aliased.add(source) });
  const negated: Slip[] = [];
  // A lone ! is a tag that YAML takes without a word, which would turn a condition into its opposite.
  yaml().visit(document, {
    Scalar(_, { tag, range }) {
      if (tag === '!') negated.push({ offset: range?.[0] ?? 0, problem: LOST_NOT });
    },
  });
  const cut = plainScalarsOf(document).flatMap((spot) => {
    const { anchor, range } = spot.scalar;
    const problems = [
      isCutShort(spot) && 'YAML drops " #" and all after it. Put quotes round the text, with any comment after them.',
      anchor && !aliased.has(anchor) && 'Text that starts with & needs quotes round it.',
    ];
    return problems.flatMap((problem) => (problem ? { offset: range?.[0] ?? 0, problem } : []));
  });
  return [...negated, ...cut];
}
