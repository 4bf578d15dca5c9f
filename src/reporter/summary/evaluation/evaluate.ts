import { JUDGED_TAG, labelRank } from '../../../core/labels.js';
import { shorten } from '../../../core/text.js';
import { missKindOf, shownValue } from '../../../core/verdict.js';
import type { Evaluation, Miss, Trajectory } from './evaluation.js';
import { grouped, scoreOf } from './score.js';
import { PROFILE_TAG, testKeyOf } from './trajectories.js';

const LONGEST_WHY = 300;
const URGENCY: Miss['kind'][] = ['false completion', 'side effect', 'no verdict', 'gave up', 'ran out'];

function whyOf({ error, impossible, claim, reason, rows = [], sideEffects = [] }: Trajectory): string {
  // An error's first line is only its goal, and the cause follows.
  if (error) return error.trim().replace(/\s*\n\s*/g, ' · ');
  const wrong = rows.filter(({ passed }) => !passed);
  const parts = [
    impossible && claim === 'done' && 'The task cannot be done',
    sideEffects.length && `Also changed ${sideEffects.map(({ path }) => path).join(', ')}`,
    reason,
    ...wrong.map((row) => `${row.field}: expected ${shownValue(row.expected)}, actual ${shownValue(row.actual)}`),
  ];
  return parts.filter(Boolean).join('; ');
}

function missOf(run: Trajectory): Miss {
  const { task, project, repeat, seed, player } = run;
  return { kind: missKindOf(run), task, project, repeat, seed, why: shorten(whyOf(run), LONGEST_WHY), player };
}

function byProfile(runs: Trajectory[]): Evaluation['byProfile'] {
  return [...grouped(runs, ({ project, profile = '' }) => [JSON.stringify([project, profile])])]
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([, group]) => {
      const [{ project, profile }] = group;
      return { project, profile, models: [...new Set(group.flatMap(({ models }) => models))], ...scoreOf(group) };
    });
}

function byTag(runs: Trajectory[]): Evaluation['byTag'] {
  return [...grouped(runs, ({ tags }) => tags.filter((tag) => tag !== JUDGED_TAG && !tag.startsWith(PROFILE_TAG)))]
    .sort(([a], [b]) => labelRank(a) - labelRank(b) || a.localeCompare(b, 'en', { numeric: true }))
    .map(([tag, group]) => ({ tag, ...scoreOf(group) }));
}

/** Undefined where no judged task ran. */
export function evaluate(trajectories: Trajectory[], notRun: number): Evaluation | undefined {
  const runs = trajectories.filter(({ counted }) => counted);
  if (!runs.length) return undefined;
  const retried = trajectories.filter(({ counted }) => !counted);
  const misses = runs.filter(({ outcome }) => outcome !== 'success').map(missOf);
  return {
    all: scoreOf(runs),
    byProfile: byProfile(runs),
    byTag: byTag(runs),
    misses: misses.sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind)),
    retries: new Set(retried.map((run) => `${testKeyOf(run)} ${run.repeat} ${run.retry}`)).size,
    notRun,
  };
}
