import { ConfigError } from '../../core/errors.js';
import { Secret } from '../../core/secret.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { VAR_NAME } from '../../core/vars.js';
import { fieldOf, isScalar, type Json } from './json.js';

/** Values for the `{{names}}` in a path. */
export type Slots = Readonly<Record<string, unknown>>;

export interface Condition {
  /** The keys that lead from the item to the field. None for the item itself. */
  field: string[];
  value: string;
  /** `[id=7]` finds 7 and "7", and `[id="7"]` only the text. */
  isQuoted: boolean;
}

export type PathStep =
  | { kind: 'key'; key: string }
  | { kind: 'index'; index: number }
  | { kind: 'filter'; conditions: Condition[] }
  | { kind: 'any' };

type Fill = (text: string) => string;

const SLOT = String.raw`\{\{\s*(${VAR_NAME})\s*\}\}`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const WORD = String.raw`(?:${SLOT}|[^\s.[\]{}"'*=])+`;
const FIELD = String.raw`[^\s.[\]{}"'*=!<>~^?]+`;
const BARE = String.raw`(?![\s"'=])(?:${SLOT}|[^[\]{}])+?`;
const SYNTAX = 'A path is written like cart[0].name, cart[id=mug], cart[*].price or users["ada@example.com"].';

const form = (source: string) => new RegExp(`^(?:${source})`, 'u');
const bracketed = (source: string) => form(String.raw`\[\s*${source}\s*\]`);
const isQuoted = (text: string) => /^["']/.test(text);

function unquoted(text: string): string {
  if (!isQuoted(text)) return text;
  return text.startsWith("'") ? text.slice(1, -1) : (JSON.parse(text) as string);
}

/** Slots are filled once a form has been recognised, which is why their values cannot become syntax. */
const FORMS: [RegExp, (parts: Record<string, string | undefined>, fill: Fill) => PathStep][] = [
  [form(String.raw`\.\*|\[\s*\*\s*\]`), () => ({ kind: 'any' })],
  [form(String.raw`\.(?<key>${WORD})`), ({ key = '' }, fill) => ({ kind: 'key', key: fill(key) })],
  [bracketed(`(?<key>${QUOTED})`), ({ key = '' }, fill) => ({ kind: 'key', key: fill(unquoted(key)) })],
  [bracketed(String.raw`(?<place>-?\d+|${SLOT})`), ({ place = '' }, fill) => placeOf(fill(place))],
  [
    bracketed(String.raw`(?<field>${FIELD}(?:\.${FIELD})*)?\s*=\s*(?<value>${QUOTED}|${BARE})`),
    ({ field, value = '' }, fill) => ({
      kind: 'filter',
      conditions: [{ field: field?.split('.') ?? [], value: fill(unquoted(value)), isQuoted: isQuoted(value) }],
    }),
  ],
];

function placeOf(text: string): PathStep {
  const index = Number(text);
  return Number.isSafeInteger(index) && String(index) === text ? { kind: 'index', index } : { kind: 'key', key: text };
}

function slotText(name: string, slots: Slots, path: string): string {
  const value = Object.hasOwn(slots, name) ? slots[name] : undefined;
  if (value instanceof Secret) return value.reveal();
  if (value === null || ['string', 'number', 'boolean'].includes(typeof value)) return String(value as string);
  const fault =
    value === undefined
      ? `which has no value.${didYouMean(name, Object.keys(slots))}`
      : 'whose value must be text, a number or a boolean.';
  throw new ConfigError(`The path ${path} has the slot {{${name}}}, ${fault}`);
}

function readStep(rest: string, fill: Fill): { step: PathStep; length: number } | undefined {
  for (const [pattern, make] of FORMS) {
    const found = pattern.exec(rest);
    try {
      if (found) return { step: make(found.groups ?? {}, fill), length: found[0].length };
    } catch (error) {
      // A quoted text with an escape that JSON does not have.
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return undefined;
}

function stepsOf(path: string, fill: Fill): PathStep[] {
  if (path.trim() === '') throw new ConfigError(`A path is empty. ${SYNTAX}`);
  const steps: PathStep[] = [];
  for (let rest = path.startsWith('[') ? path : `.${path}`; rest;) {
    const { step, length } = readStep(rest, fill) ?? {};
    if (!step)
      throw new ConfigError(`The path ${path} cannot be read from ${quote(rest.slice(-path.length))}. ${SYNTAX}`);
    const last = steps.at(-1);
    if (step.kind === 'filter' && last?.kind === 'filter') last.conditions.push(...step.conditions);
    else steps.push(step);
    rest = rest.slice(length);
  }
  return steps;
}

export function parsePath(path: string, slots: Slots = {}): PathStep[] {
  return stepsOf(path, (text) =>
    text.replace(new RegExp(SLOT, 'gu'), (_, name: string) => slotText(name, slots, path)),
  );
}

/** Refuses a path that cannot be read, before its slots have values. */
export function checkPath(path: string): void {
  stepsOf(path, (text) => text);
}

export function fieldAt(item: Json | undefined, field: string[]): Json | undefined {
  return field.reduce(fieldOf, item);
}

export function meets(item: Json | undefined, conditions: Condition[]): boolean {
  return conditions.every((condition) => {
    const value = fieldAt(item, condition.field);
    return isScalar(value) && (condition.isQuoted ? value : String(value)) === condition.value;
  });
}

/** A filter as a path has it. */
export function writeFilter(field: string, value: string): string {
  return `[${field}=${/^[^\s"'=[\]{}](?:[^[\]{}\n]*[^\s[\]{}])?$/.test(value) ? value : quote(value)}]`;
}
