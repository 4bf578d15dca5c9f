import { z } from 'zod/v4';
import { bindingSchema, type Binding } from '../bindings/index.js';
import { wordIssue } from './issues.js';

const kinds = ((bindingSchema as z.ZodLazy).unwrap() as z.ZodUnion<z.ZodType[]>).options;

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function innerOf(written: unknown): { path: PropertyKey[]; inner: unknown }[] {
  if (!isObject(written)) return [];
  const nested = ['fields', 'items', 'either'].flatMap((field) => {
    const held = written[field];
    const entries = Array.isArray(held) ? [...held.entries()] : Object.entries(isObject(held) ? held : {});
    return entries.map(([key, inner]) => ({ path: [field, key], inner }));
  });
  return [{ path: ['each'], inner: written.each }, ...nested].filter(({ inner }) => isObject(inner));
}

/** Finds the innermost binding that is wrong. Left to itself, zod blames an outer one for being of another kind. */
function issueOf(written: unknown, path: PropertyKey[] = []): z.core.$ZodIssueInvalidUnion {
  const wrong = innerOf(written).find(({ inner }) => !bindingSchema.safeParse(inner).success);
  if (wrong) return issueOf(wrong.inner, [...path, ...wrong.path]);
  const errors = kinds.map((kind) => kind.safeParse(written, { error: wordIssue }).error?.issues ?? []);
  return { code: 'invalid_union', path, errors, message: 'expected a binding, such as { text: "{{*}}" }' };
}

/** zod puts fields in the schema's order, and a flow that was read and written again would change for no reason. */
function inOrderOf(written: unknown, parsed: unknown): unknown {
  if (!isObject(written) || !isObject(parsed)) return parsed;
  if (Array.isArray(parsed)) return parsed.map((item, at) => inOrderOf(written[at], item));
  return Object.fromEntries(Object.keys(written).map((key) => [key, inOrderOf(written[key], parsed[key])]));
}

export const writtenBindingSchema = z.unknown().transform((written, context) => {
  const result = bindingSchema.safeParse(written);
  if (result.success) return inOrderOf(written, result.data) as Binding;
  context.addIssue({ ...issueOf(written) });
  return z.NEVER;
});
