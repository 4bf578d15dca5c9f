// What every format says of an evaluation.
import { count } from '../../../core/text.js';
import { costOf, oneLine, type Labelled } from '../words.js';
import type { Evaluation, Miss, Score } from './evaluation.js';

export interface ScoreColumn {
  heading: string;
  /** For a terminal. */
  brief: string;
  cell: (score: Score) => string;
  /** Whether anything but 0 is bad news. */
  isFault?: boolean;
}

export interface ScoreTable {
  heading: string;
  /** Each name is foreign text, on one line. */
  rows: { name: string; score: Score }[];
}

/** Rounded down, so that 89.6% does not meet an aim of 90%. The addend undoes a float's error. */
function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

function perRun({ runs, unjudged, spend }: Score): { steps: string; cost: string } {
  const judged = runs - unjudged;
  if (!judged) return { steps: '-', cost: '-' };
  const tokens = (key: 'inputTokens' | 'outputTokens' | 'unpricedTokens') => Math.ceil(spend[key] / judged);
  const mean = {
    cost: spend.cost / judged,
    inputTokens: tokens('inputTokens'),
    outputTokens: tokens('outputTokens'),
    unpricedTokens: tokens('unpricedTokens'),
  };
  return { steps: (spend.steps / judged).toFixed(1), cost: costOf(mean, {}) };
}

function largestK({ passAtK }: Score): number {
  return Object.keys(passAtK).length;
}

export function headlineOf({ all }: Evaluation): Labelled[] {
  const { runs, successes, unjudged, falseCompletions, sideEffects, passAtK } = all;
  const most = largestK(all);
  const ks = most > 1 ? [...[1, 2, 5, 10].filter((k) => k < most), most] : [];
  const chances = ks.map((k) => `pass@${k} ${percent(passAtK[k] ?? 0)}`);
  const { steps, cost } = perRun(all);
  const parts = {
    Success: [percent(all.successRate), `${successes} of ${count(runs, 'run')}`, ...chances].join(', '),
    Progress: percent(all.progress),
    Faults: [
      count(falseCompletions, 'false completion'),
      `${count(sideEffects, 'run')} with side effects`,
      ...(unjudged ? [`${unjudged} with no verdict`] : []),
    ].join(', '),
    'Per run': runs > unjudged ? `${steps} steps, ${cost}` : 'no run has a verdict',
  };
  return Object.entries(parts);
}

/** What the figures leave out, or count in a way that a reader might not expect. */
export function footnotesOf({ all, retries, notRun }: Evaluation): string[] {
  return [
    all.unjudged && 'A run with no verdict counts as no success and no progress, and is left out of steps and cost.',
    retries && `Only first attempts are scored, which leaves out ${retries} ${retries === 1 ? 'retry' : 'retries'}.`,
    notRun && `${count(notRun, 'judged test')} did not run, so these figures are of a part of the tasks.`,
  ].filter((note) => typeof note === 'string');
}

/** Every row has pass@k for the same k, so that rows can be compared. */
export function scoreColumnsOf({ all }: Evaluation): ScoreColumn[] {
  const k = largestK(all);
  const column = (heading: string, cell: ScoreColumn['cell']) => ({ heading, brief: heading, cell });
  const fault = (heading: string, brief: string, key: 'falseCompletions' | 'sideEffects' | 'unjudged') => ({
    heading,
    brief,
    cell: (score: Score) => String(score[key]),
    isFault: true,
  });
  return [
    column('Runs', ({ runs }) => String(runs)),
    column('Success', ({ successRate }) => percent(successRate)),
    column('Progress', ({ progress }) => percent(progress)),
    ...(k > 1 ? [column(`pass@${k}`, ({ passAtK }) => percent(passAtK[k] ?? 0))] : []),
    fault('False completions', 'False', 'falseCompletions'),
    fault('Side effects', 'Side', 'sideEffects'),
    ...(all.unjudged ? [fault('No verdict', 'Died', 'unjudged')] : []),
    column('Steps', (score) => perRun(score).steps),
    column('Cost', (score) => perRun(score).cost),
  ];
}

function profileNameOf({ project, profile, models }: Evaluation['byProfile'][number]): string {
  const name = [project && `[${project}]`, profile].filter(Boolean).join(' ') || 'default';
  return oneLine(models.length ? `${name} (${models.join(', ')})` : name);
}

export function scoreTablesOf({ byProfile, byTag }: Evaluation): ScoreTable[] {
  return [
    { heading: 'Profile', rows: byProfile.map((score) => ({ name: profileNameOf(score), score })) },
    { heading: 'Tag', rows: byTag.map((score) => ({ name: oneLine(score.tag), score })) },
  ].filter(({ rows }) => rows.length);
}

/** With what it takes to run it again. */
export function missNameOf({ task, project, seed }: Miss): string {
  return oneLine([project && `[${project}]`, task, seed !== undefined && `(seed ${seed})`].filter(Boolean).join(' '));
}
