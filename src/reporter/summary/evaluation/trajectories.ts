import { JUDGED_TAG, labelTags } from '../../../core/labels.js';
import { unpricedInGoals } from '../../../core/usage.js';
import { isFalseCompletion } from '../../../core/verdict.js';
import type { ReadGoal, ReadRecord } from '../read-record.js';
import type { AttemptSummary, TestSummary } from '../summary.js';
import { TRAJECTORY_VERSION, type Spend, type Trajectory } from './evaluation.js';

export const PROFILE_TAG = '@profile:';

/** The goals of an attempt that have a verdict. */
export interface Judged {
  goals: ReadGoal[];
  /** That of the agent that ran them, since a hook's agent has one too. */
  player: string | undefined;
}

export function judgedIn(records: ReadRecord[], { players }: AttemptSummary): Judged | undefined {
  // An agent that had no goal has no player.
  const played = records.filter(({ goals }) => goals.length);
  const byAgent = played.map(({ goals }) => goals.filter(({ verdict }) => verdict));
  const at = byAgent.findIndex((goals) => goals.length);
  return at < 0 ? undefined : { goals: byAgent.flat(), player: players[at] };
}

function spendIn({ steps, calls, inputTokens, outputTokens, cost, unpricedTokens }: Spend): Spend {
  return { steps, calls, inputTokens, outputTokens, cost, unpricedTokens };
}

function deathOf({ failure, status }: AttemptSummary): string {
  return failure?.message ?? `The test ${status === 'skipped' ? 'was skipped' : 'ended'} without a verdict.`;
}

function courseOf(goal: ReadGoal | undefined, { figures, models }: AttemptSummary) {
  if (!goal?.verdict) return { models, steps: [], falseCompletion: false, spend: spendIn(figures) };
  const { verdict, steps, output, usage } = goal;
  return {
    ...verdict,
    sentence: goal.goal,
    models: goal.models,
    steps,
    output,
    falseCompletion: verdict.outcome === 'failure' && isFalseCompletion(verdict),
    spend: spendIn({ ...usage, unpricedTokens: unpricedInGoals([goal]) }),
  };
}

/** One for each verdict of each attempt. An attempt that died before its goal has one too. */
function trajectoriesOf(test: TestSummary, repeat: number, judged: Map<AttemptSummary, Judged>): Trajectory[] {
  const { project, file, title } = test;
  const tagged = test.tags.findLast((tag) => tag.startsWith(PROFILE_TAG))?.slice(PROFILE_TAG.length);
  const begun = test.attempts.filter((attempt) => attempt.status !== 'skipped' || judged.has(attempt));
  return begun.flatMap((attempt, at) =>
    (judged.get(attempt)?.goals ?? [undefined]).map((goal): Trajectory => {
      const outcome = goal?.verdict?.outcome ?? 'unjudged';
      return {
        version: TRAJECTORY_VERSION,
        task: title,
        outcome,
        project,
        profile: tagged,
        file,
        title,
        tags: [...new Set([...test.tags, ...labelTags(goal?.verdict?.labels ?? {})])],
        repeat,
        retry: attempt.retry,
        counted: at === 0,
        ...courseOf(goal, attempt),
        error: outcome === 'unjudged' ? deathOf(attempt) : undefined,
        player: judged.get(attempt)?.player ?? attempt.players[0],
      };
    }),
  );
}

/** The same for every repeat and retry of a test. */
export function testKeyOf({ project, file, title }: Pick<Trajectory, 'project' | 'file' | 'title'>): string {
  return JSON.stringify([project, file, title]);
}

/** Gives a run that died before its goal the task and profile of its repeats, so that it weighs on their figures. */
function named(run: Trajectory, all: Trajectory[]): Trajectory {
  if (run.sentence !== undefined) return run;
  const sibling = all.find((other) => other.sentence !== undefined && testKeyOf(other) === testKeyOf(run));
  return sibling ? { ...run, task: sibling.task, profile: sibling.profile, tags: sibling.tags } : run;
}

/**
 * In an order that does not rest on when tests ended, or in which shard. A spec of the user's own has no tag, and is
 * known to be judged by any of its repeats and retries that came as far as its task.
 */
export function trajectoriesAmong(
  tests: { test: TestSummary; repeat: number }[],
  judged: Map<AttemptSummary, Judged>,
): Trajectory[] {
  const isJudged = ({ tags, attempts }: TestSummary) =>
    tags.includes(JUDGED_TAG) || attempts.some((each) => judged.has(each));
  const keys = new Set(tests.filter(({ test }) => isJudged(test)).map(({ test }) => testKeyOf(test)));
  const all = tests
    .filter(({ test }) => keys.has(testKeyOf(test)))
    .sort((a, b) => testKeyOf(a.test).localeCompare(testKeyOf(b.test), 'en') || a.repeat - b.repeat)
    .flatMap(({ test, repeat }) => trajectoriesOf(test, repeat, judged));
  return all.map((run) => named(run, all));
}
