// Which further phones a request is for.
import { didYouMean } from '../../core/suggest.js';
import { escapeRegExp, normalize, quote } from '../../core/text.js';
import { RequestError, type TaskRequest } from '../live.js';
import type { Berth } from '../venue.js';

type Known = Pick<Berth, 'name' | 'viewOnly'>;

/** As many as the tag `@devices` takes, so that the chat can become a test. */
const MOST_PHONES = 16;
/** Scripts without case, such as Chinese, need no space round a name. */
const OF_A_WORD = String.raw`[\p{Cased}\p{N}_]`;
const BEFORE = String.raw`(?<!${OF_A_WORD}[-./@]?)`;
const AFTER = String.raw`(?![-./@]?${OF_A_WORD})`;
const QUOTED = /"([^"]*)"|“([^”]*)”|\{\{.*?\}\}/g;

const plain = (text: string) => normalize(text).toLowerCase();

/** A name such as "a" is a word too, and so counts only as "phone a". */
function patternOf(name: string): RegExp {
  const lead = /^\p{L}{1,2}$/u.test(name) ? '(?:phone|device) ' : '';
  return new RegExp(BEFORE + lead + escapeRegExp(plain(name)) + AFTER, 'gu');
}

/** The names that stand whole in the goal. A var, or a longer text in quotes, is for the app and names no phone. */
export function namesIn(goal: string, names: string[]): string[] {
  const isName = (text: string) => names.some((name) => plain(name) === text);
  let rest = plain(goal).replace(QUOTED, (_, straight?: string, curly?: string) => {
    const text = straight ?? curly ?? '';
    return isName(text) ? text : '""';
  });
  const found = new Set<string>();
  // The longest first, and each is then struck out, so that "Chrome" is not found in "Chrome 2".
  for (const name of names.toSorted((a, b) => b.length - a.length))
    rest = rest.replace(patternOf(name), () => (found.add(name), '""'));
  return names.filter((name) => found.has(name));
}

/** The phones that the text names, and that can take a goal. */
export function usableIn(text: string, pool: Known[]): string[] {
  return knownIn(text, pool).flatMap(({ name, viewOnly }) => (viewOnly ? [] : name));
}

function knownIn(text: string, pool: Known[]): Known[] {
  const named = namesIn(
    text,
    pool.map(({ name }) => name),
  );
  return pool.filter(({ name }) => named.includes(name));
}

function viewOnlyFault(name: string): string {
  return `The phone ${quote(name)} is view-only, so no goal can run on it. Use another.`;
}

export function expectNoneViewOnly(text: string, pool: Known[], field = 'text'): void {
  const phone = knownIn(text, pool).find(({ viewOnly }) => viewOnly);
  if (!phone) return;
  throw new RequestError(
    'invalid',
    `${viewOnlyFault(phone.name)} If the word is for the app, give it as a var.`,
    field,
  );
}

function faultOf(name: string, pool: Known[]): string | undefined {
  const names = pool.map((phone) => phone.name);
  const phone = pool.find((each) => each.name === name);
  if (!phone)
    return `There is no phone ${quote(name)}.${didYouMean(name, names) || ` The pool has ${names.map(quote).join(', ')}.`}`;
  return phone.viewOnly ? viewOnlyFault(name) : undefined;
}

/** The phones besides the chat's own. With any, the task is a workflow. */
export function furtherPhones(request: Pick<TaskRequest, 'goal' | 'phones'>, own: string, pool: Known[]): string[] {
  if (!request.phones) expectNoneViewOnly(request.goal, pool, 'goal');
  const further = [...new Set(request.phones ?? usableIn(request.goal, pool))].filter((name) => name !== own);
  const [fault] = further.flatMap((name) => faultOf(name, pool) ?? []);
  if (fault) throw new RequestError('invalid', fault, 'phones');
  if (further.length < MOST_PHONES) return further;
  throw new RequestError('invalid', `A goal may be for ${MOST_PHONES} phones at most. Split it.`, 'phones');
}
