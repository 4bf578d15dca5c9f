import type { z } from 'zod/v4';
import { describeIssue } from '../../core/options.js';
import { quote } from '../../core/text.js';
import { unfold, type Fault } from '../../flows/store/issues.js';

type Issue = z.core.$ZodIssue;
type Fields = Record<PropertyKey, unknown>;

/**
 * Parses a file's data, with a fault for each thing that is wrong. An object's message names only its first unknown
 * key, and that can hide the checks of the whole, so each such key is taken out in turn and the rest parsed again.
 */
export function parseWritten<Value>(
  schema: z.ZodType<Value>,
  data: Fields,
  describe = (issue: Issue) => describeIssue(issue, 'A task'),
): { value?: Value; faults: Fault[] } {
  const rest = structuredClone(data);
  const strays: Fault[] = [];
  for (;;) {
    const result = schema.safeParse(rest, { reportInput: true });
    const issues = result.error?.issues.flatMap(unfold) ?? [];
    const stray = issues.find((issue) => issue.code === 'unrecognized_keys');
    if (!stray) {
      const own = issues.filter((issue) => !isEcho(issue, strays));
      return { value: result.data, faults: [...strays, ...own.map((issue) => faultOf(issue, describe))] };
    }
    const [key = ''] = stray.keys;
    strays.push({ path: [...stray.path, key], problem: describe(stray) });
    delete stray.path.reduce((fields, part) => fields[part] as Fields, rest)[key];
  }
}

/** A misspelt key also leaves the right one missing. */
function isEcho({ path }: Issue, strays: Fault[]): boolean {
  return strays.some(
    (stray) =>
      String(stray.path.slice(0, -1)) === String(path.slice(0, -1)) &&
      stray.problem.endsWith(`Did you mean "${String(path.at(-1))}"?`),
  );
}

function faultOf(issue: Issue, describe: (issue: Issue) => string): Fault {
  const { path, input, message } = issue;
  if (issue.code === 'custom') return { path, problem: message };
  if (input === undefined) return { path, problem: `The field ${quote(path.join('.'))} is missing.` };
  const wantsText = issue.code === 'invalid_type' && issue.expected === 'string' && input !== null;
  return { path, problem: `${describe(issue)}${wantsText ? ' Put quotes round it.' : ''}` };
}
