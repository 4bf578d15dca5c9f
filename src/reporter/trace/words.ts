import type { Exchange } from '../../core/listener.js';
import type { Entry, GoalRecord, StepRecord } from '../../core/record.js';
import { printable } from '../../core/text.js';

type AnyEntry = Entry & Partial<StepRecord>;

export function jsonOf(value: unknown): string {
  return `${JSON.stringify(value ?? null, null, 2)}\n`;
}

/** These files are read with `cat`, so nothing in them may steer a terminal. */
function textOf(paragraphs: (string | undefined)[]): string {
  return `${printable(paragraphs.filter(Boolean).join('\n\n')).trimEnd()}\n`;
}

function linesOf({ title, source, thought, heals = [], effect }: AnyEntry): string[] {
  const lines = [
    source && source !== 'model' ? `${title} (${source})` : title,
    thought && `Thought: ${thought}`,
    ...heals.map((heal) => `Healed: ${heal}`),
    effect && `Effect: ${effect}`,
  ];
  return lines.filter((line): line is string => !!line);
}

function entriesOf({ steps, findings }: GoalRecord): AnyEntry[] {
  return [...steps, ...findings].sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
}

/** A step or a finding, with the screen that it was about. */
export function entryText(entry: Entry, screen: string | undefined): string {
  return textOf([linesOf(entry).join('\n'), screen && `Screen:\n${screen}`]);
}

export function requestText({ model, system, text }: Exchange): string {
  return textOf([`Model: ${model}`, '=== System ===', system, '=== User ===', text]);
}

export function replyJson({ model, answer, fault, thinking: { screen: _screen, ...usage } }: Exchange): string {
  return jsonOf({ model, answer, fault, usage });
}

export function thoughtsText(goals: GoalRecord[]): string {
  return textOf(
    goals.flatMap((goal) => [
      // A scripted step's entry has the same title.
      goal.kind === 'step' && goal.status === 'passed' ? undefined : `# ${goal.goal} (${goal.status})`,
      goal.plan?.length ? ['Plan:', ...goal.plan.map((part) => `- ${part}`)].join('\n') : undefined,
      ...entriesOf(goal).map((entry) => linesOf(entry).join('\n  ')),
      goal.error && `${goal.error.name}: ${goal.error.message}`,
    ]),
  );
}

export function thoughtsJson(goals: GoalRecord[]): string {
  return jsonOf(
    goals.map((record) => {
      const { goal, status, source, plan, error } = record;
      const entries = entriesOf(record).map(({ title, thought, effect }) => ({ title, thought, effect }));
      return { goal, status, source, plan, entries, error: error?.message };
    }),
  );
}
