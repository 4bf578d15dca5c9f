// Whether the keywords of one schema make sense together.
import { messageOf } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import type { Keywords, Type } from './keywords.js';

const NOTES = ['$schema', '$comment', 'title', 'description'];
const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];
const OF_TYPE: Record<Type, string[]> = {
  string: ['format', 'pattern', 'minLength', 'maxLength'],
  number: BOUNDS,
  integer: BOUNDS,
  boolean: [],
  array: ['items', 'minItems', 'maxItems', 'uniqueItems'],
  object: ['properties', 'required', 'additionalProperties'],
  null: [],
};

/** The keyword at fault, and what is wrong. */
type Flaw = [string, string];

export function typesOf({ type, nullable }: Keywords): Type[] {
  if (type === undefined) return [];
  return [...new Set([type, nullable ? ('null' as const) : []].flat().map((name) => name ?? 'null'))];
}

export function valuesOf(keywords: Keywords): Keywords['enum'] {
  return keywords.const === undefined ? keywords.enum : [keywords.const];
}

export function flawsIn(keywords: Keywords): Flaw[] {
  return [...idleIn(keywords), ...gapsIn(keywords), ...clashesIn(keywords)];
}

/** The keyword that says what the value is. */
function leadOf(keywords: Keywords) {
  return (['anyOf', 'oneOf', 'const', 'enum', 'type'] as const).find((key) => keywords[key] !== undefined);
}

/** Keywords that would check nothing where they are. */
function idleIn(keywords: Keywords): Flaw[] {
  const [lead, types] = [leadOf(keywords), typesOf(keywords)];
  if (!lead) return [];
  const typed = types.length && !lead.endsWith('Of') ? ['type', 'nullable'] : [];
  const active = [...NOTES, lead, ...typed, ...(lead === 'type' ? types.flatMap((type) => OF_TYPE[type]) : [])];
  const beside = lead === 'type' ? `the type ${types.join(' or ')}` : lead;
  return Object.keys(keywords)
    .filter((key) => !active.includes(key))
    .map((key) => [key, `An output cannot have ${key} beside ${beside}.`]);
}

/** What JSON Schema leaves open, and a model has to be told. */
function gapsIn(keywords: Keywords): Flaw[] {
  const { items, properties, additionalProperties: others } = keywords;
  const types = typesOf(keywords);
  if (!leadOf(keywords)) return [['type', 'The schema needs a type, such as "type: object", or else enum or anyOf.']];
  if (types.includes('array') && !items) return [['items', 'An array needs items, to say what it holds.']];
  if (types.includes('object') && !properties === (typeof others !== 'object'))
    return [['properties', 'An object needs either properties or a schema in additionalProperties.']];
  return [];
}

/** What no value could satisfy. */
function clashesIn(keywords: Keywords): Flaw[] {
  const { required = [], properties = {}, pattern = '' } = keywords;
  const [types, values, fields] = [typesOf(keywords), valuesOf(keywords), Object.keys(properties)];
  const key = leadOf(keywords) ?? 'enum';
  const flaws = required
    .filter((name) => !fields.includes(name))
    .map((name): Flaw => [
      'required',
      `${quote(name)} is required, but is not in properties.${didYouMean(name, fields)}`,
    ]);
  for (const value of types.length ? (values ?? []) : []) {
    const own = [value === null ? 'null' : typeof value, Number.isInteger(value) && 'integer'];
    if (!types.some((type) => own.includes(type)))
      flaws.push([key, `${JSON.stringify(value)} is not of the type ${types.join(' or ')}. Only text has quotes.`]);
  }
  if (values && types.includes('null') && !values.includes(null))
    flaws.push([key, `The type allows null, so ${key} must have null too.`]);
  try {
    RegExp(pattern, 'u');
  } catch (error) {
    flaws.push(['pattern', `${messageOf(error)}.`]);
  }
  return flaws;
}
