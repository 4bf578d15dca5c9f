// What a tool returns becomes vars of the goal that called it.
import { paramOf, textParams, type Action } from '../../core/actions.js';
import { Secret } from '../../core/secret.js';
import type { Secrets } from '../../core/secrets.js';
import { shorten } from '../../core/text.js';
import { isResult, type Vars, type Wording } from '../../core/vars.js';
import { varsIn } from '../../screen/pattern.js';
import type { Job } from '../job.js';
import { withoutPastedSecrets } from '../pasted.js';
import { isOfTool } from './tool.js';

/** `prose` is the length from which a text with spaces is only for reading, and `token` that for one without. */
const MOST = { values: 100, characters: 20_000, depth: 8, key: 40, prose: 300, token: 4000 };
/** Characters that are masked beyond a cut, so that it leaves no part of a secret. */
const MARGIN = 2000;

type Field = [name: string, value: Vars[string]];

interface Walk {
  secrets: Secrets;
  /** The objects that hold this value. */
  around?: unknown[];
}

/** What is empty gives no var, since a check of it would hold on any screen. */
function* fieldsOf(name: string, value: unknown, { secrets, around = [] }: Walk): Generator<Field> {
  if (value instanceof Secret || typeof value === 'boolean') yield [name, value];
  else if (typeof value === 'number' || value instanceof Date) {
    if (Number.isFinite(Number(value))) yield [name, value];
  } else if (typeof value === 'string' || typeof value === 'bigint' || value instanceof URL) {
    if (String(value).trim()) yield [name, String(value)];
  } else if (typeof value === 'object' && value && around.length < MOST.depth && !around.includes(value)) {
    for (const [key, field] of Object.entries(value)) {
      // A key becomes a name, which cannot be masked.
      if (secrets.mask(key) !== key) continue;
      const part = key.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, MOST.key);
      yield* fieldsOf(`${name}.${part}`, field, { secrets, around: [...around, value] });
    }
  }
}

function boundedFields(name: string, result: unknown, secrets: Secrets): { fields: Field[]; isCut: boolean } {
  const fields: Field[] = [];
  let room = MOST.characters;
  for (const field of fieldsOf(name, result, { secrets })) {
    if (fields.length === MOST.values || room <= 0) return { fields, isCut: true };
    fields.push(field);
    room -= typeof field[1] === 'string' ? field[1].length : 0;
  }
  return { fields, isCut: room < 0 };
}

function isProse(value: Vars[string]): value is string {
  return typeof value === 'string' && value.length > MOST.prose && (/\s/.test(value) || value.length > MOST.token);
}

/** A var is masked where a pattern matches. One that quotes a value which is private by its id has to be so as a whole. */
function learnIfPrivate(text: string, { privacy }: Secrets): void {
  if (privacy.echoesIn(text).some(({ from, to }) => !privacy.isIn(text.slice(from, to)))) privacy.learn(text);
}

function sorted(fields: Field[], secrets: Secrets): { vars: Vars; prose: Record<string, string> } {
  const [vars, prose]: [Vars, Record<string, string>] = [{}, {}];
  const hasSecret = (text: string) => secrets.echoesIn(text, []).length > 0;
  let room = MOST.characters;
  for (const [name, value] of fields) {
    if (hasSecret(name.replace(/^[^.]*/, ''))) continue;
    if (isProse(value)) prose[name] = shorten(secrets.mask(value.slice(0, room + MARGIN)), room);
    else vars[name] = value instanceof Secret || !hasSecret(String(value)) ? value : new Secret(String(value));
    if (typeof vars[name] === 'string') learnIfPrivate(vars[name], secrets);
    room -= typeof value === 'string' ? value.length : 0;
  }
  return { vars, prose };
}

/** Gives the job the result's vars. Resolves with their names, and whether a part was left out. */
export async function keepResult(
  job: Job,
  name: string,
  result: unknown,
): Promise<{ names: string[]; isCut: boolean }> {
  const { goal, wording, operator } = job;
  const { secrets } = operator.mask;
  const { fields, isCut } = boundedFields(name, result, secrets);
  // One field may quote what another marks as secret.
  secrets.add(Object.fromEntries(fields));
  const { vars, prose } = sorted(fields, secrets);

  const hasForms = Object.values(vars).some((value) => typeof value === 'number' || value instanceof Date);
  const region = hasForms ? await operator.region() : wording.region;
  const grown = { ...goal, vars: { ...goal.vars, ...vars }, wording: { ...wording, region } };
  job.goal = withoutPastedSecrets(grown, secrets);
  const shown = Object.entries(job.goal.wording.vars).filter(([key]) => !Object.hasOwn(wording.vars, key));
  const results = { ...Object.fromEntries(shown), ...prose };
  job.wording = { ...job.goal.wording, results: { ...wording.results, ...results } };
  return { names: Object.keys(results), isCut };
}

/** The `{{name}}` of the result that has just this text, for a model that wrote the value. */
export function asResult(text: string, wording: Wording): string | undefined {
  const name = Object.keys(wording.vars).findLast((each) => isResult(each, wording) && wording.vars[each] === text);
  return name && `{{${name}}}`;
}

/** Why an action names a result that cannot be entered. Its braces would be typed as they are. */
export function whyNoResult(action: Action<unknown>, { goal, wording }: Job): string | undefined {
  const names = textParams(action.do).flatMap((key) => varsIn(String(paramOf(action, key))));
  const name = names.find((each) => isOfTool(each, goal.options.tools) && !Object.hasOwn(wording.vars, each));
  return (
    name && `{{${name}}} ${isResult(name, wording) ? 'is too long to be a var' : 'has not been returned by a tool'}`
  );
}

/** Whether the goal speaks of a link, and this address is the whole of a result. */
export function isFetchedLink(address: string, { goal, wording }: Job): boolean {
  const [name = ''] = varsIn(address);
  return address === `{{${name}}}` && isOfTool(name, goal.options.tools) && /\b(link|url)s?\b/i.test(wording.sentence);
}
