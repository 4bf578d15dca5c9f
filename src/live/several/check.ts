// Whether a model's outline makes a workflow that can run. Each fault is worded for the model, which then tries again.
import type { Checked } from '../../agent/ask.js';
import { LOCKED_APP } from '../../agent/goal.js';
import { rootOf } from '../../agent/memory.js';
import { ConfigError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { placeholdersIn } from '../../core/vars.js';
import { varNameOf } from '../../tasks/workflow/step.js';
import { faultsOfSupply } from '../../tasks/workflow/supply.js';
import { expectSound, Workflow, workflowOf } from '../../tasks/workflow/workflow.js';
import { definitionOf, type Definition } from './plan.js';
import type { Asked, Outline } from './prompt.js';

type Given = Pick<Asked, 'phones' | 'vars'>;

const HOW_TO_GIVE = 'Use only the vars that are listed, and those that an earlier step gives.';

function faultsOfPhones({ steps }: Outline, { phones }: Given): string[] {
  const strangers = new Set(steps.map(({ phone }) => phone).filter((phone) => !phones.includes(phone)));
  return [...strangers].map((phone) => `${quote(phone)} is not among the phones: ${phones.map(quote).join(', ')}.`);
}

/** A workflow may wait for a later step, but a card shows only the order. */
function faultsOfOrder({ steps }: Outline): string[] {
  return steps.flatMap(({ name, after }, at) =>
    steps
      .filter((other, place) => place > at && after.includes(other.name))
      .map((later) => `${quote(name)} waits for ${quote(later.name)}, so list it after that step.`),
  );
}

/** A workflow lets an output, or the name of a step that is waited for, take the place of a var. Here that is a slip. */
function faultsOfVars({ steps }: Outline, { vars }: Given): string[] {
  const outputs = steps.flatMap(({ gives }) => gives?.var ?? []);
  const names = [...vars, LOCKED_APP, ...outputs];
  const again = outputs.filter((name) => names.indexOf(name) !== names.lastIndexOf(name));
  const hiding = steps.filter(({ name }) => names.includes(varNameOf(name)));
  const parts = steps.flatMap(({ goal }) => placeholdersIn(goal)).filter((name) => name !== rootOf(name));
  return [
    ...[...new Set(again)].map((name) => `{{${name}}} has a value already. Give each value a new var.`),
    ...hiding.map(({ name }) => `The step ${quote(name)} has the name of a var. Rename the step.`),
    ...parts
      .filter((name) => outputs.includes(rootOf(name)))
      .map((name) => `{{${name}}} has no value, since {{${rootOf(name)}}} is one text.`),
  ];
}

/** The checks of `workflow()`, and those that `team.run` makes before the first step. */
function faultsOfWorkflow(definition: Definition, { vars }: Given): string[] {
  try {
    const workflow = workflowOf(definition);
    expectSound(workflow, faultsOfSupply(Workflow.partsOf(workflow).steps, vars, HOW_TO_GIVE));
    return [];
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return [error.message];
  }
}

export function checkOutline(outline: Outline, given: Given): Checked<Definition> {
  const definition = definitionOf(outline, given.phones);
  const faults = [
    ...faultsOfPhones(outline, given),
    ...faultsOfOrder(outline),
    ...faultsOfVars(outline, given),
    ...faultsOfWorkflow(definition, given),
  ];
  return faults.length ? { problem: faults.join('\n') } : { value: definition };
}
