import { z } from 'zod/v4';
import { ACTIONS, ACTION_NAMES, paramOf, textParams, type Action, type ActionName } from '../../core/actions.js';
import { RISKS } from '../../core/risk.js';
import { didYouMean } from '../../core/suggest.js';
import type { Check, Presence } from '../../screen/check.js';
import type { Target } from '../../screen/target.js';
import type { Binding } from '../bindings/index.js';
import type { Flow, Premise, Reading, Route, Step } from '../flow.js';
import { checkSchema, defined, targetSchema, textSchema, writeCheck, writeTarget } from '../syntax.js';
import { wordIssue } from './issues.js';
import { writtenBindingSchema } from './written-binding.js';

export const FLOW_VERSION = 1;

/** Stands for the element of an action that was done on the screen as a whole. */
const WHOLE_SCREEN = 'screen';

const checksSchema = z.union([checkSchema, z.array(checkSchema)]).transform((checks) => [checks].flat());

const premiseSchema: z.ZodType<Premise> = z.strictObject({ varies: z.array(z.string()), rest: z.string().optional() });

/**
 * A step's first key is its action. That holds the target if the action has one, with the parameters beside it:
 * `{ type: { field: Email }, text: … }`. Otherwise it holds the parameters: `{ press: { key: enter } }`.
 */
export function stepSchemaOf(name: ActionName) {
  const { on, to, params } = ACTIONS[name];
  const written = { ...params, ...Object.fromEntries(textParams(name).map((key) => [key, textSchema])) };
  const subject = on === 'optional' ? z.union([z.literal(WHOLE_SCREEN), targetSchema]) : targetSchema;
  const own = on
    ? { [name]: subject, ...written, ...(to && { to: targetSchema }) }
    : { [name]: z.strictObject(written), ...(name === 'call' && { result: premiseSchema.optional() }) };
  const rest = {
    expect: checksSchema.default([]),
    risk: z.enum(RISKS).optional(),
    why: textSchema.optional(),
    patch: z.string().optional(),
  };
  return z.strictObject({ ...own, ...rest }).transform(({ expect, risk, why, patch, ...fields }): Step => {
    const { [name]: first, result, ...beside } = fields as Record<string, unknown>;
    const action = on ? { ...beside, on: first === WHOLE_SCREEN ? undefined : first } : (first as object);
    return defined({
      action: defined({ do: name, ...action }) as Action<Target>,
      effect: expect,
      risk,
      why,
      patch,
      result: result as Premise | undefined,
    });
  });
}

const stepSchemas = new Map(ACTION_NAMES.map((name) => [name, stepSchemaOf(name)]));

/** Picks the schema by the action, since a union's errors would list every action that the step is not. */
const stepSchema = z.looseObject({}).transform((written, context): Step => {
  const name = ACTION_NAMES.find((each) => each in written);
  const result = name && stepSchemas.get(name)?.safeParse(written, { error: wordIssue });
  if (result?.success) return result.data;
  const meant = didYouMean(Object.keys(written)[0] ?? '', ACTION_NAMES);
  const unknown = {
    code: 'custom' as const,
    message: `expected a step that starts with one of ${ACTION_NAMES.join(', ')}.${meant}`,
  };
  for (const issue of result?.error.issues ?? [unknown]) context.addIssue({ ...issue });
  return z.NEVER;
});

export const digestSchema = z.strictObject({
  screen: textSchema,
  toasts: z.array(textSchema).optional(),
  picture: textSchema.optional(),
});

/** Steps and bindings are read by schemas with better errors than those that the JSON Schema is made from. */
export function flowSchemaWith(step: z.ZodType<Step>, binding: z.ZodType<Binding>) {
  const route = z.strictObject({
    from: z.array(checkSchema.refine((check) => 'role' in check, 'a start cannot hold an absence')),
    vars: z.record(z.string(), textSchema).optional(),
    files: z.record(z.string(), textSchema).optional(),
    steps: z.array(step).default([]),
    claim: z.boolean().optional(),
    proof: z.array(checkSchema).default([]),
    judged: digestSchema.optional(),
    scroll: z.boolean().optional(),
    read: binding.optional(),
    answer: z.strictObject({ digest: digestSchema, value: z.unknown().optional() }).optional(),
  });
  return z.strictObject({
    version: z.literal(FLOW_VERSION),
    kind: z.enum(['run', 'read', 'see', 'interruptions']),
    goal: textSchema,
    output: textSchema.optional(),
    locale: z.string().optional(),
    variant: textSchema.optional(),
    app: z.string().optional(),
    routes: z.array(route),
  });
}

export type WrittenFlow = Omit<Flow, 'key'> & { key: Omit<Flow['key'], 'platform'> };

export const flowSchema = flowSchemaWith(stepSchema, writtenBindingSchema)
  .superRefine(({ kind, routes }, context) => {
    routes.forEach((route, at) => {
      const lacks = (message: string) => context.addIssue({ code: 'custom', path: ['routes', at], message });
      // Without these a route would pass whatever the app does.
      if ((kind === 'run' || kind === 'see') && !route.proof.length && !route.judged) lacks('the route has no "proof"');
      if (kind === 'see' && route.claim === undefined) lacks('the route has no "claim"');
      if (kind === 'read' && !route.read && !route.answer) lacks('the route has no "read"');
    });
  })
  .transform((written): WrittenFlow => {
    const { version: _, routes, ...key } = written;
    const read = routes.map(({ from, read: binding, scroll, answer, ...route }): Route => {
      const stored: Reading | undefined = answer && { digest: answer.digest, answer: answer.value };
      return defined({ from: from as Presence[], ...route, read: binding ? defined({ binding, scroll }) : stored });
    });
    return { key, routes: read };
  });

function writeChecks(checks: Check[]): unknown {
  const [only, ...others] = checks.map(writeCheck);
  return others.length ? [only, ...others] : only;
}

function writeStep({ action, effect, risk, why, patch, result }: Step): object {
  const { on, params } = ACTIONS[action.do];
  const values = Object.fromEntries(Object.keys(params).map((key) => [key, paramOf(action, key)]));
  const subject = action.on ? writeTarget(action.on) : WHOLE_SCREEN;
  const own = on
    ? { [action.do]: subject, to: action.to && writeTarget(action.to), ...values }
    : { [action.do]: values };
  return defined({ ...own, risk, patch, result, expect: writeChecks(effect), why });
}

function writeReading(read: Reading | undefined): object {
  if (!read) return {};
  return 'binding' in read
    ? { scroll: read.scroll, read: read.binding }
    : { answer: { digest: read.digest, value: read.answer } };
}

export function writeRoute({ from, vars, files, steps, claim, proof, judged, read }: Route): object {
  return defined({
    from: from.map(writeCheck),
    vars,
    files,
    steps: steps.length ? steps.map(writeStep) : undefined,
    claim,
    proof: proof.length ? proof.map(writeCheck) : undefined,
    judged,
    ...writeReading(read),
  });
}

export function writeFlow({ key: { kind, goal, output, locale, variant, app }, routes }: WrittenFlow): object {
  return defined({ version: FLOW_VERSION, kind, goal, output, locale, variant, app, routes: routes.map(writeRoute) });
}
