// A call's arguments are written with their `{{vars}}`, and only the tool gets them with the values.
import { textsIn, type Arguments, type Json } from '../../core/actions.js';
import { Secret } from '../../core/secret.js';
import type { Shape } from '../../core/shape.js';
import { hasStandIn } from '../../core/stand-in.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { revealed, type Vars, type Wording } from '../../core/vars.js';
import { parseOutput } from '../../model/output/index.js';
import { withVars } from '../../screen/generalize.js';
import { fill, parts, varsIn } from '../../screen/pattern.js';
import type { Checked } from '../ask.js';
import type { Job } from '../job.js';
import type { Tool } from './tool.js';

/** The arguments with each var's value as its `{{name}}`, where the model wrote the value. */
export function withNames(written: Arguments, wording: Wording): Arguments {
  const nameOf = (value: Json) =>
    Object.keys(wording.vars).find((name) => wording.vars[name] === JSON.stringify(value));
  const named = (value: Json): Json => {
    if (typeof value === 'number') return nameOf(value) ? `{{${nameOf(value)}}}` : value;
    if (typeof value === 'string') return textWithNames(value, wording);
    if (typeof value !== 'object' || value === null) return value;
    return Array.isArray(value) ? value.map(named) : withNames(value, wording);
  };
  return Object.fromEntries(Object.entries(written).map(([key, value]) => [key, named(value)]));
}

function textWithNames(text: string, wording: Wording): string {
  const whole = text && Object.keys(wording.vars).find((name) => wording.vars[name] === text);
  if (whole) return `{{${whole}}}`;
  const named = (piece: string) => {
    const pattern = withVars(piece, wording);
    // A var is found in any case or form, and an argument has to stay as it was written.
    return fill(pattern, wording.vars) === piece ? pattern : withVars(piece, wording, []);
  };
  return parts(text)
    .map((part) => ('text' in part ? named(part.text) : `{{${part.slot}}}`))
    .join('');
}

function whyNotGiven(text: string, { goal, wording, operator }: Job): string | undefined {
  const names = varsIn(text);
  const unknown = names.find((name) => !Object.hasOwn(wording.vars, name));
  if (unknown)
    return `{{${unknown}}} is not a var${didYouMean(unknown, Object.keys(wording.vars)).replace(/^ /, '. ')}`;
  const hidden = names.find((name) => goal.vars[name] instanceof Secret);
  if (hidden) return `{{${hidden}}} is a secret, which can be typed but not given to a tool`;
  if (operator.mask.secrets.isPastedIn(text)) return 'A secret can be typed, but not given to a tool';
  return hasStandIn(text) ? 'A private value can be given only as a var of the goal' : undefined;
}

/** JSON has no dates and no undefined, and a `{{var}}` is text whatever it stands for. */
function typed(value: Json, shape: Shape | undefined, texts: { vars: Vars; fill(text: string): string }): unknown {
  if (value === null) return shape?.missing === 'undefined' ? undefined : null;
  if (Array.isArray(value)) return value.map((item, at) => typed(item, partOf(shape, at), texts));
  if (typeof value === 'object') {
    const fields = Object.entries(value).map(([key, field]) => [key, typed(field, partOf(shape, key), texts)]);
    return Object.fromEntries(fields);
  }
  if (typeof value !== 'string') return value;
  const [name = ''] = varsIn(value);
  const own = value === `{{${name}}}` ? texts.vars[name] : undefined;
  if (shape?.kind === 'string') return texts.fill(value);
  if (own !== undefined && typeof own !== 'string') return own;
  const text = texts.fill(value);
  if (shape?.kind === 'date') return new Date(text);
  return shape?.kind === 'number' && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

function partOf(shape: Shape | undefined, key: string | number): Shape | undefined {
  if (shape?.kind === 'object') return shape.fields[key];
  if (shape?.kind === 'tuple') return shape.items[Number(key)];
  if (shape?.kind === 'record') return shape.value;
  return shape?.kind === 'list' ? shape.item : undefined;
}

/** What the tool's function is called with, or why it cannot be. */
export async function parseArguments(tool: Tool, written: Arguments, job: Job): Promise<Checked<unknown>> {
  const { goal, wording } = job;
  // zod would drop it in silence, and the call would be another than the one that was meant.
  const stray = Object.keys(written).find((key) => !partOf(tool.shape, key));
  if (stray !== undefined) return { problem: `It has no parameter ${quote(stray)}` };
  const refusal = textsIn(written)
    .map((text) => whyNotGiven(text, job))
    .find(Boolean);
  if (refusal) return { problem: refusal };

  const plain = Object.entries(goal.vars).filter(([, value]) => typeof value === 'string');
  const values = { ...wording.vars, ...revealed(Object.fromEntries(plain)) };
  const given = typed(written, tool.shape, { vars: goal.vars, fill: (text) => fill(text, values) });
  const parsed = await parseOutput(tool.parameters, given, 'arguments');
  return 'problem' in parsed ? { problem: job.operator.mask.secrets.mask(parsed.problem) } : parsed;
}
