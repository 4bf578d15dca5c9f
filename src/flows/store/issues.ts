import { z } from 'zod/v4';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';

type Issue = z.core.$ZodIssue;

/** Words zod's issues for someone who is editing a flow. */
export const wordIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    // In `{ text: Hello, world }`, YAML takes "world" for a field with no value.
    const hint = issue.input?.[key] === null ? ' Text with a comma needs quotes round it.' : '';
    return `Unknown field ${quote(key)}.${didYouMean(key, known) || hint}`;
  }
  if (issue.code !== 'invalid_value') return undefined;
  const values = issue.values.map(String);
  if (values.includes(String(issue.input))) return `expected ${String(issue.input)} without quotes.`;
  return `expected ${values.length > 1 ? 'one of ' : ''}${values.join(', ')}.${didYouMean(String(issue.input), values)}`;
};

/** How unlike the written value an option of a union is, by what the option finds wrong with it. */
function distanceOf(issues: Issue[]): number {
  const own = issues.filter(({ path }) => path.length === 0);
  if (own.some(({ code }) => code === 'invalid_type' || code === 'invalid_value')) return Infinity;
  if (own.some((issue) => issue.code === 'invalid_union' && !likeliest(issue.errors))) return Infinity;
  const stray = own.find((issue) => issue.code === 'unrecognized_keys');
  return stray ? stray.keys.length - (stray.message.includes('Did you mean') ? 0.5 : 0) : 0;
}

function likeliest(options: Issue[][]): Issue[] | undefined {
  return options.filter((issues) => distanceOf(issues) < Infinity).sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}

/** A union only says that no option fits. The fault is in the option that was meant. */
export function unfold(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const meant = likeliest(issue.errors) ?? (issue.message === 'Invalid input' ? issue.errors[0] : undefined);
  return meant?.flatMap((inner) => unfold({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

export interface Fault {
  /** Leads to the field at fault, which may be missing. */
  path: PropertyKey[];
  problem: string;
}

/** The one thing to tell of a flow that does not fit its schema. */
export function faultOf(error: z.ZodError, isWritten: (path: PropertyKey[]) => boolean): Fault {
  const issues = error.issues.flatMap(unfold);
  // A misspelt field also leaves the right one missing, and the misspelling is the better thing to point at.
  const stray = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (stray) return { path: [...stray.path, ...stray.keys.slice(0, 1)], problem: stray.message };
  const { path = [], message = error.message } = issues[0] ?? {};
  const field = path.filter((part) => typeof part === 'string').at(-1);
  if (field && field === path.at(-1) && !isWritten(path))
    return { path, problem: `The field ${quote(field)} is missing.` };
  const sentence = message.replace(/^Invalid input: /, '').replace(/(?<![.?])$/, '.');
  return { path, problem: field ? `In ${quote(field)}: ${sentence}` : sentence };
}
