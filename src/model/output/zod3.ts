import { ZodFirstPartyTypeKind as Kind, type ZodFirstPartySchemaTypes } from 'zod/v3';
import { bigintPart, enumPart, numberPart, type Part, stringPart, tuplePart } from './part.js';

/** By its form, as the user's zod may be another copy than ours. */
export function isZod3(schema: unknown): schema is ZodFirstPartySchemaTypes {
  return typeof schema === 'object' && schema !== null && '_def' in schema && !('_zod' in schema);
}

export function zod3Part({ _def: def }: ZodFirstPartySchemaTypes): Part {
  switch (def.typeName) {
    case Kind.ZodString:
      return stringPart(def.checks.map(({ kind }) => kind));
    case Kind.ZodAny:
    case Kind.ZodUnknown:
      return stringPart([]);
    case Kind.ZodNumber:
      return numberPart(def.checks.some(({ kind }) => kind === 'int'));
    case Kind.ZodBigInt:
      return bigintPart(def.coerce);
    case Kind.ZodBoolean:
      return { type: 'leaf', leaf: { kind: 'boolean' } };
    case Kind.ZodDate:
      return { type: 'leaf', leaf: { kind: 'date' } };
    case Kind.ZodLiteral:
      return { type: 'values', values: [def.value] };
    case Kind.ZodEnum:
      return { type: 'values', values: def.values };
    case Kind.ZodNativeEnum:
      return enumPart(def.values);
    case Kind.ZodNull:
      return { type: 'values', values: [null] };
    case Kind.ZodUndefined:
      return { type: 'values', values: [undefined] };
    case Kind.ZodOptional:
    case Kind.ZodDefault:
      return { type: 'wrapper', inner: def.innerType, missing: () => 'undefined' };
    case Kind.ZodNullable:
      return { type: 'wrapper', inner: def.innerType, missing: () => 'null' };
    case Kind.ZodCatch:
      return { type: 'wrapper', inner: def.innerType, missing: (inner) => inner ?? 'undefined' };
    case Kind.ZodReadonly:
      return { type: 'wrapper', inner: def.innerType };
    case Kind.ZodBranded:
      return { type: 'wrapper', inner: def.type };
    case Kind.ZodLazy:
      return { type: 'wrapper', inner: def.getter() };
    case Kind.ZodEffects:
      return { type: 'wrapper', inner: def.schema };
    case Kind.ZodPipeline:
      return { type: 'wrapper', inner: def.in };
    case Kind.ZodArray:
      return { type: 'list', item: def.type };
    case Kind.ZodTuple:
      return tuplePart(def.items, def.rest);
    case Kind.ZodObject:
      return { type: 'object', fields: def.shape() };
    case Kind.ZodRecord:
      return { type: 'record', key: def.keyType, value: def.valueType };
    case Kind.ZodUnion:
    case Kind.ZodDiscriminatedUnion:
      return { type: 'union', options: def.options };
    case Kind.ZodIntersection:
      return { type: 'intersection', sides: [def.left, def.right] };
    default:
      return { type: 'unreadable', what: `a ${def.typeName.replace('Zod', '').toLowerCase()} schema` };
  }
}
