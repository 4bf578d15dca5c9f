import { z } from 'zod/v4';
import { didYouMean } from '../../core/suggest.js';
import { quote, shorten } from '../../core/text.js';
import { HttpError } from './errors.js';

const TYPES: Partial<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  number: 'a number',
  object: 'an object',
  record: 'an object of names and values',
  string: 'text',
};

/** Parses a body or a query, or refuses it by the name of its first bad field. No message quotes a value. */
export function validate<Shape extends z.ZodType>(shape: Shape, given: unknown): z.output<Shape> {
  const result = shape.safeParse(given, { error: complaintOf });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key also leaves the right one missing, and the slip is the more useful to hear of.
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  const issue = unknown ?? issues[0];
  const path = [...(issue?.path ?? []), ...(unknown?.keys.slice(0, 1) ?? [])];
  const field = path.map((part) => shorten(String(part), 80)).join('.');
  throw new HttpError(400, `${field ? quote(field) : 'The body'} ${issue?.message}`, field || 'body');
}

/** What follows the field's name. A shape's own message comes before these. */
function complaintOf(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'unrecognized_keys':
      return `is not a known field.${hintFor(issue.keys[0] ?? '', issue.inst)}`;
    case 'invalid_type':
      return `${issue.input === undefined ? 'is missing. It ' : ''}must be ${TYPES[issue.expected] ?? issue.expected}.`;
    case 'invalid_value':
      return mustBeOneOf(issue.values.map(String), issue.input);
    case 'too_small':
      return issue.origin === 'number' ? `must be ${issue.minimum} or more.` : 'must not be empty.';
    case 'too_big':
      return `must be ${issue.maximum} at most.`;
    default:
      return 'is not valid.';
  }
}

function hintFor(key: string, owner: unknown): string {
  const known = owner instanceof z.ZodObject ? Object.keys(owner.shape) : [];
  if (known.length === 0) return ' This request takes none.';
  return didYouMean(key, known) || ` The known ones are ${known.join(', ')}.`;
}

export function mustBeOneOf(values: readonly string[], given: unknown): string {
  return `must be one of ${values.map(quote).join(', ')}.${typeof given === 'string' ? didYouMean(given, values) : ''}`;
}
