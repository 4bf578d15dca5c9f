import type { ZodFirstPartySchemaTypes } from 'zod/v3';
import { bigintPart, enumPart, numberPart, type Part, stringPart, tuplePart } from './part.js';

/** With its kind as plain text. Zod's enum of kinds would have every worker load all of zod 3. */
type Named<Def> = Def extends { typeName: infer Kind extends string }
  ? Omit<Def, 'typeName'> & { typeName: `${Kind}` }
  : never;

/** By its form, as the user's zod may be another copy than ours. */
export function isZod3(schema: unknown): schema is ZodFirstPartySchemaTypes {
  return typeof schema === 'object' && schema !== null && '_def' in schema && !('_zod' in schema);
}

export function zod3Part({ _def }: ZodFirstPartySchemaTypes): Part {
  const def = _def as Named<typeof _def>;
  switch (def.typeName) {
    case 'ZodString':
      return stringPart(def.checks.map(({ kind }) => kind));
    case 'ZodAny':
    case 'ZodUnknown':
      return stringPart([]);
    case 'ZodNumber':
      return numberPart(def.checks.some(({ kind }) => kind === 'int'));
    case 'ZodBigInt':
      return bigintPart(def.coerce);
    case 'ZodBoolean':
      return { type: 'leaf', leaf: { kind: 'boolean' } };
    case 'ZodDate':
      return { type: 'leaf', leaf: { kind: 'date' } };
    case 'ZodLiteral':
      return { type: 'values', values: [def.value] };
    case 'ZodEnum':
      return { type: 'values', values: def.values };
    case 'ZodNativeEnum':
      return enumPart(def.values);
    case 'ZodNull':
      return { type: 'values', values: [null] };
    case 'ZodUndefined':
      return { type: 'values', values: [undefined] };
    case 'ZodOptional':
    case 'ZodDefault':
      return { type: 'wrapper', inner: def.innerType, missing: () => 'undefined' };
    case 'ZodNullable':
      return { type: 'wrapper', inner: def.innerType, missing: () => 'null' };
    case 'ZodCatch':
      return { type: 'wrapper', inner: def.innerType, missing: (inner) => inner ?? 'undefined' };
    case 'ZodReadonly':
      return { type: 'wrapper', inner: def.innerType };
    case 'ZodBranded':
      return { type: 'wrapper', inner: def.type };
    case 'ZodLazy':
      return { type: 'wrapper', inner: def.getter() };
    case 'ZodEffects':
      return { type: 'wrapper', inner: def.schema };
    case 'ZodPipeline':
      return { type: 'wrapper', inner: def.in };
    case 'ZodArray':
      return { type: 'list', item: def.type };
    case 'ZodTuple':
      return tuplePart(def.items, def.rest);
    case 'ZodObject':
      return { type: 'object', fields: def.shape() };
    case 'ZodRecord':
      return { type: 'record', key: def.keyType, value: def.valueType };
    case 'ZodUnion':
    case 'ZodDiscriminatedUnion':
      return { type: 'union', options: def.options };
    case 'ZodIntersection':
      return { type: 'intersection', sides: [def.left, def.right] };
    default:
      return { type: 'unreadable', what: `a ${def.typeName.replace('Zod', '').toLowerCase()} schema` };
  }
}
