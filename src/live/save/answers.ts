// The answers that a saved test holds the app to.
import { hasRead } from '../../agent/output.js';
import type { GoalRecord } from '../../core/record.js';
import { HIDDEN } from '../../core/secret.js';
import { STAND_IN } from '../../core/stand-in.js';
import { escapeRegExp } from '../../core/text.js';
import { VAR_NAME } from '../../core/vars.js';
import { call, regExpOf, type Code } from './source.js';
import type { Turn } from './turn.js';

const MASKED = new RegExp(
  String.raw`${STAND_IN.source}|(?:${escapeRegExp(HIDDEN)}|\{\{${VAR_NAME}\}\})(?:\(part\))?`,
  'u',
);

export interface GivenAnswer {
  /** The step of a workflow that gave it. */
  step?: string;
  text: string;
}

function textOf(goal: GoalRecord | undefined): string | undefined {
  return goal && hasRead(goal) && typeof goal.output === 'string' ? goal.output : undefined;
}

/** An output that a later step or goal takes, such as a code, is checked by that step and may differ on each run. */
export function answersOf({ script, goals, wanted }: Turn): GivenAnswer[] {
  if (script.kind !== 'workflow') {
    const text = textOf(goals.at(-1));
    return text === undefined ? [] : [{ text }];
  }
  const { steps } = script.definition;
  return steps.flatMap((step) => {
    // The steps of one phone run in order.
    const place = steps.filter(({ agent }) => agent === step.agent).indexOf(step);
    const text = textOf(goals.filter(({ agent }) => agent === step.agent)[place]);
    return text === undefined || wanted.includes(step.outputVariable ?? '') ? [] : { step: step.name, text };
  });
}

/** What is masked in the answer may be any text. */
export function assertion(subject: string, answer: string): Code {
  const pieces = answer.split(MASKED);
  return pieces.length > 1
    ? call(`expect(${subject}).toMatch`, regExpOf(pieces))
    : call(`expect(${subject}).toBe`, answer);
}

/** Whether the assertion on the one would hold for the other. */
export function isSameAnswer(a: string, b: string): boolean {
  return a.split(MASKED).join('\0') === b.split(MASKED).join('\0');
}
