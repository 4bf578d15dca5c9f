import { z } from 'zod/v4';
import { VAR_NAME } from '../../core/vars.js';
import { knownKeys, milliseconds, oneOf, text, wholeNumber } from '../../core/options.js';
import { flag } from '../forms.js';
import type { StepDefinition, WorkflowDefinition } from './definition.js';

export const WORKFLOW_VERSION = 1;

/** How a workflow in code differs from one in a file. */
interface Medium {
  /** The options of a goal. */
  options: z.ZodRawShape;
  task: z.ZodType;
  /** The forms of a field that only code can write, beside its plain ones. */
  or: (plain: z.ZodType, code: z.ZodType, expected: string) => z.ZodType;
  step?: (step: z.ZodType) => z.ZodType;
}

const A_NAME = "a var's name, which starts with a letter and has no spaces or braces.";
const A_TAG = 'a tag with no spaces, such as "@smoke".';

const varName = z.string({ error: A_NAME }).regex(new RegExp(`^${VAR_NAME}$`, 'u'), { error: A_NAME });
const listOf = (item: z.ZodType) => z.array(item, { error: 'a list.' });
const values = z.record(z.string(), z.unknown(), { error: 'names and their values.' });
const role = knownKeys({ device: text, profile: text, instructions: text }).partial();
const code = z.custom((value) => typeof value === 'function');

function stepSchema({ options, task, or, step: wrap = (step) => step }: Medium) {
  const anExpression = 'an expression such as "{{score}} > 80"';
  const condition = or(z.union([text, flag], { error: `${anExpression}.` }), code, `${anExpression}, or a function.`);
  const path = or(text, z.instanceof(URL), 'a path or a file: URL.');
  const list = z.array(
    z.lazy((): z.ZodType => step),
    { error: 'a list of steps, each after a "- ".' },
  );
  const steps = list.min(1, { error: 'a list of one step or more.' });
  const file = knownKeys({ path, decimal: oneOf(['.', ',']).optional(), text: listOf(text).optional() });
  const own = {
    name: text,
    goal: text,
    task,
    read: flag,
    handler: or(text, code, "a function, or a handler's name."),
    expect: condition,
    when: condition,
    // oxlint-disable-next-line unicorn/no-thenable -- it is a list, so nothing takes a step for a promise
    then: steps,
    else: list,
    steps,
    branches: z.record(z.string(), list, { error: 'answers, each with its list of steps.' }),
    goTo: text,
    maxRounds: wholeNumber,
    agent: text,
    vars: values,
    dependsOn: z.union([text, listOf(text)], { error: "a step's name, or a list of them." }),
    context: flag,
    shouldRun: condition,
    loopOver: z.union([text, listOf(z.unknown())], { error: 'a list, or a var such as "{{products}}".' }),
    inputFile: z.union([path, file], { error: "a file's path." }),
    loopVar: varName,
    allowEmpty: flag,
    skipOnFailure: flag,
  } satisfies Partial<Record<keyof StepDefinition, z.ZodType>>;
  const step: z.ZodType = wrap(knownKeys({ ...own, ...options, ...own }).partial());
  return { step, steps };
}

/** The one schema of a workflow, in code and in YAML. */
export function workflowSchemas(medium: Medium) {
  const { step, steps } = stepSchema(medium);
  const workflow = knownKeys({
    version: z.literal(WORKFLOW_VERSION, { error: `${WORKFLOW_VERSION}.` }).optional(),
    name: text,
    description: text.optional(),
    tags: listOf(z.string({ error: A_TAG }).regex(/^@?[^\s@]\S*$/, { error: A_TAG })).optional(),
    timeout: milliseconds.optional(),
    vars: values.optional(),
    needs: listOf(varName).optional(),
    agents: z.record(z.string(), role, { error: 'names, each with its options or {}.' }).optional(),
    steps,
  });
  return { step, workflow: workflow as z.ZodType<WorkflowDefinition> };
}
