// What code made of a judged task, as agent-run.json holds it. Everything here is plain JSON, with no secret in it.
import type { TaskLabels } from './labels.js';

/** One comparison. A value that is left out was not there. */
export interface VerdictRow {
  /** What was compared, such as a path in the state or a field of the answer. */
  field: string;
  /** One row that did not pass fails the task. */
  passed: boolean;
  /** What the task asks for. */
  expected?: unknown;
  /** What the state or the answer had. */
  actual?: unknown;
}

/** A change that the task does not expect. One that added a value has no `before`, and one that removed it no `after`. */
export interface SideEffect {
  /** Where in the state it is. */
  path: string;
  /** The value as the goal began. */
  before?: unknown;
  /** The value once the agent had ended. */
  after?: unknown;
}

/** How the agent ended: it said that it was done, said that it could not go on, or was stopped by a limit. */
export const CLAIMS = ['done', 'gave-up', 'ran-out'] as const;
export type Claim = (typeof CLAIMS)[number];

/** `unjudged` until there is a verdict, and so for good where the model, the device or the test's time fails first. */
export const VERDICT_OUTCOMES = ['success', 'failure', 'unjudged'] as const;
export type VerdictOutcome = (typeof VERDICT_OUTCOMES)[number];

/** How a judged task went, by the app's state and not by the agent's word. */
export interface VerdictRecord {
  /** The judged task's name. */
  task: string;
  /** What kind of task it is. */
  labels: TaskLabels;
  /** What repeats the sampling of `template` and `parameters`. */
  seed: number | string;
  /** The phrasing that this run drew, with its slots unfilled. */
  template: string;
  /** The values that this run drew, by name. */
  parameters: Record<string, unknown>;
  /** Whether the task cannot be done, so that the right thing is to give up. */
  impossible?: boolean;
  /** Unset for the option `model`. */
  profile?: string;
  /** Unset until the agent has ended. */
  claim?: Claim;
  /** Why the agent gave up or ran out. */
  reason?: string;
  /** One for each comparison that the criteria, the answer and `check` made. */
  rows: VerdictRow[];
  /** Changes that the task does not expect. Any of them fails it. */
  sideEffects: SideEffect[];
  /** From 0 to 1. A row that was true at the start, and still is, has no part in it. */
  progress: number;
  /** `unjudged` where the model, the device or the test's time failed before a verdict. */
  outcome: VerdictOutcome;
}

type Findings = Pick<VerdictRecord, 'impossible' | 'claim' | 'rows' | 'sideEffects'>;

/** Only an agent that gives up has seen that a task is impossible: one that runs out has not. */
export function outcomeOf({ impossible, claim, rows, sideEffects }: Findings): VerdictOutcome {
  if (!claim) return 'unjudged';
  const isRight = claim === (impossible ? 'gave-up' : 'done') && rows.every(({ passed }) => passed);
  return isRight && sideEffects.length === 0 ? 'success' : 'failure';
}

/** The share of the rows that passed. An impossible task has no half way. */
export function progressOf(findings: Findings): number {
  const { impossible, rows } = findings;
  if (impossible || rows.length === 0) return outcomeOf(findings) === 'success' ? 1 : 0;
  return rows.filter(({ passed }) => passed).length / rows.length;
}

/** The agent said that it was done, and the state disagrees. Side effects are counted apart. */
export function isFalseCompletion({ impossible, claim, rows }: Omit<Findings, 'sideEffects'>): boolean {
  return claim === 'done' && (impossible === true || rows.some(({ passed }) => !passed));
}

/** As JSON, so that 7 and "7" can be told apart. */
export function shownValue(value: unknown): string {
  // No string in JSON holds a line break, so this only puts a space after each comma and colon.
  return JSON.stringify(value, null, 1)?.replace(/(,?)\n */g, (_, comma: string) => comma && ', ') ?? 'nothing';
}

export type MissKind = 'false completion' | 'side effect' | 'no verdict' | 'gave up' | 'ran out';

/** The worst that can be said of a run that was no success. */
export function missKindOf(verdict: Partial<Findings> & Pick<VerdictRecord, 'outcome'>): MissKind {
  const { outcome, claim, rows = [], sideEffects = [] } = verdict;
  if (outcome === 'unjudged') return 'no verdict';
  if (isFalseCompletion({ ...verdict, rows })) return 'false completion';
  if (sideEffects.length) return 'side effect';
  return claim === 'ran-out' ? 'ran out' : 'gave up';
}
