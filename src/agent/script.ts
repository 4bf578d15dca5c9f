// Steps that the author spells out. They wait, count and report as a replay's do, with no flow and no model.
import { z } from 'zod/v4';
import { describeAction, type Action } from '../core/actions.js';
import { ConfigError, GoalFailedError } from '../core/errors.js';
import type { Rect } from '../core/geometry.js';
import { knownKeys, milliseconds, parseOptions, varValues } from '../core/options.js';
import { Secret } from '../core/secret.js';
import { Refusal } from '../drive/refusal.js';
import { findExactly } from '../flows/replay/find.js';
import { targetFields, targetSchema } from '../flows/syntax.js';
import { labelOf } from '../screen/context.js';
import { describeDifference, diff } from '../screen/diff.js';
import type { Element, Role } from '../screen/screen.js';
import { describeTarget, type Target } from '../screen/target.js';
import { screenLine } from './failure.js';
import type { Request } from './goal.js';
import type { Job } from './job.js';
import { showFinding, takeStep } from './journal.js';
import { describeObstacle, nearestTo } from './replay/misses.js';
import { stageOf } from './replay/stage.js';
import { targetTitle } from './titles.js';

/** An element as `device.find` saw it. A secret in its texts is masked. */
export interface FoundElement {
  /** The kind of element, in the same words on every platform, such as `button`. */
  role: Role;
  /** Its label or text, as a screen reader would say it. */
  name: string;
  /** The app's own id for it, where it has one. */
  id: string | undefined;
  /** What a field holds, or what a control is set to. */
  value: string | undefined;
  /** Whether a checkbox, a radio button or a switch is on. */
  checked: boolean;
  /** Whether it is the current one of its group, as a tab can be. */
  selected: boolean;
  /** Whether the app has turned it off for input. */
  disabled: boolean;
  /** In touch units. */
  bounds: Rect;
}

export interface Script {
  target: Target;
  /** Unset for only finding it. */
  action: Action<Target> | undefined;
  /** Milliseconds to wait for the target. */
  timeout: number | undefined;
}

/** A call as the spec made it. Plain JavaScript can pass anything. */
export interface ScriptRequest {
  do: 'tap' | 'type' | 'find';
  target: unknown;
  text?: unknown;
  options: unknown;
}

const optionsSchema = knownKeys({ vars: varValues, timeout: milliseconds }).partial();

function targetOf(written: unknown): Target {
  const example = "Write one role with its name, such as { button: 'Save' } or { button: 'Add', in: 'Blue Mug' }.";
  if (typeof written !== 'object' || written === null) throw new ConfigError(`The target is no object. ${example}`);
  const keys = Object.fromEntries(Object.keys(targetFields).map((key) => [key, z.unknown().optional()]));
  parseOptions(knownKeys(keys), written, 'The target');
  const { data, error } = targetSchema.safeParse(written);
  if (data) return data;
  const [issue] = error.issues;
  const [key] = issue?.path ?? [];
  if (key && issue?.code === 'custom')
    throw new ConfigError(`The target's ${String(key)} is not valid: ${issue.message}.`);
  throw new ConfigError(`The target${key ? `'s ${String(key)}` : ''} is not valid. ${example}`);
}

/** Typed text travels as a var, so that it is never read as a pattern, and a secret is guarded as any other. */
function typedVar(text: unknown): Record<string, string | Secret> {
  if (text instanceof Secret) return { secret: text };
  if (typeof text === 'string') return { 'typed-text': text };
  throw new ConfigError(`device.type needs text or a secret(), but got a value of type ${typeof text}.`);
}

/** The call as a goal whose sentence is the step's title. */
export function parseScript(request: ScriptRequest): Request & { script: Script } {
  const target = targetOf(request.target);
  const { vars, timeout } = parseOptions(optionsSchema, request.options ?? {}, "The step's last argument");
  const typed = request.do === 'type' ? typedVar(request.text) : {};
  const actionOn = <Subject>(on: Subject): Action<Subject> =>
    request.do === 'type' ? { do: 'type', on, text: `{{${Object.keys(typed).join()}}}` } : { do: 'tap', on };
  const named = targetTitle(target, { sentence: '', vars: {} });
  const isFind = request.do === 'find';
  return {
    kind: 'step',
    sentence: isFind ? `Find ${named}` : describeAction(actionOn(named)),
    options: { vars: { ...vars, ...typed } },
    script: { target, action: isFind ? undefined : actionOn(target), timeout },
  };
}

async function awaitTarget(job: Job, { target, action }: Script): Promise<Element> {
  const finding = await findExactly(stageOf(job), target, { mayBeDisabled: !action });
  if ('element' in finding) return finding.element;
  const { obstacle } = finding;
  throw new GoalFailedError({
    expected: describeTarget(target, job.wording) + (target.id && target.name ? ` with the id "${target.id}"` : ''),
    received: describeObstacle(job, target, obstacle),
    details: [obstacle === 'missing' && nearestTo(target, job), screenLine(job.operator.screen)],
    advice:
      obstacle === 'ambiguous'
        ? "Say which one, by a text in its row, as in { button: 'Add', in: 'Blue Mug' }, or by its id."
        : 'Either the app is broken or the target is wrong. `playwright-mobile-agent screen` lists what a screen has.',
  });
}

async function find(job: Job, script: Script): Promise<FoundElement> {
  const element = await awaitTarget(job, script);
  await showFinding(job, { title: job.record.goal }, [element]);
  const { role, id, value, checked = false, selected = false, disabled = false, bounds } = element;
  return { role, name: labelOf(element), id, value, checked, selected, disabled, bounds: { ...bounds } };
}

/** `device.tap`, `device.type` and `device.find`. Nothing says what should come of an action, so it proves nothing. */
export async function runScript(job: Job, script: Script): Promise<FoundElement | undefined> {
  const { operator } = job;
  const { action } = script;
  if (!action) return find(job, script);
  await takeStep(job, { action, thought: undefined, source: 'scripted' }, async ({ record, act }) => {
    const on = await awaitTarget(job, script);
    const before = operator.screen;
    await act({ ...action, on, to: undefined }).catch((error: unknown) => {
      throw error instanceof Refusal ? new GoalFailedError(`${error.message}.`) : error;
    });
    record.effect = describeDifference(diff(before, await operator.settle()));
  });
  return undefined;
}
