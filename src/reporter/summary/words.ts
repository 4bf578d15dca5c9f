// What every format says, so that they all say the same.
import { stripVTControlCharacters } from 'node:util';
import type { LimitsRecord } from '../../core/record.js';
import { count, dollars, printable } from '../../core/text.js';
import { tokensOf } from './figures.js';
import type { Failure, Figures, PendingHeals, RunSummary } from './summary.js';

const BIDI_CONTROLS = /\p{Bidi_Control}/gu;
const MOST_LATER_ERRORS = 3;
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });

/** Foreign text that can neither steer a terminal nor turn the text around it backwards. */
export function inert(text: string): string {
  return printable(stripVTControlCharacters(text)).replace(BIDI_CONTROLS, '');
}

export function oneLine(text: string): string {
  return inert(text).replace(/\s+/g, ' ').trim();
}

export function timeOf(milliseconds: number): string {
  if (milliseconds < 9950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function money(amount: number): string {
  return amount ? dollars(amount) : '$0';
}

/** Such as "2 replayed, 1 healed". */
export function tally(counts: object): string {
  const present = Object.entries(counts).filter((entry): entry is [string, number] => entry[1] > 0);
  return present.map(([word, amount]) => `${amount.toLocaleString('en-US')} ${word}`).join(', ');
}

export function stepsOf({ steps }: Figures, limits: LimitsRecord): string {
  return limits.steps === undefined ? String(steps) : `${steps}/${limits.steps}`;
}

/** A model with no known price has its tokens in place of a false $0. */
export function costOf(
  figures: Pick<Figures, 'cost' | 'unpricedTokens' | 'inputTokens' | 'outputTokens'>,
  limits: LimitsRecord,
): string {
  const { cost, unpricedTokens } = figures;
  const budget = limits.dollars === undefined ? '' : `/${money(limits.dollars)}`;
  const spent = money(cost) + budget;
  const used = COMPACT.format(tokensOf(figures));
  const tokens = limits.tokens === undefined ? undefined : `${used}/${COMPACT.format(limits.tokens)} tokens`;
  if (!unpricedTokens) return cost && tokens ? `${spent}, ${tokens}` : spent;
  return cost ? `${spent} + ${COMPACT.format(unpricedTokens)} tokens` : (tokens ?? `${used} tokens`);
}

function spendOf(totals: Figures): string {
  const { cost, calls, unpricedTokens } = totals;
  if (!calls) return '$0, no model calls';
  const use = `${count(calls, 'model call')}, ${count(tokensOf(totals), 'token')}`;
  if (!unpricedTokens) return `${money(cost)}, ${use}`;
  return cost
    ? `${money(cost)}, ${use} (${unpricedTokens.toLocaleString('en-US')} with no price)`
    : `${use} with no price`;
}

function splitOf({ goalTime, modelTime }: Figures): string {
  if (modelTime === null) return `${timeOf(goalTime)} in goals`;
  return `${timeOf(Math.max(0, goalTime - modelTime))} working, ${timeOf(modelTime)} waiting for the model`;
}

export type Labelled = [label: string, text: string];

export function totalsOf({ outcomes, retries, totals }: RunSummary): Labelled[] {
  const retried = retries ? ` (${retries} ${retries === 1 ? 'retry' : 'retries'}, counted in all totals)` : '';
  return [
    ['Tests', tally(outcomes) + retried],
    ['Goals', `${tally(totals.goals) || 'none'}, in ${count(totals.steps, 'step')}`],
    ['Cost', spendOf(totals)],
    ['Time', splitOf(totals)],
  ];
}

const EARLY_ENDS: Partial<Record<RunSummary['status'], string>> = {
  interrupted: 'The run was interrupted.',
  timedout: 'The run timed out.',
};

/** What keeps a table of passes from standing for a run that did not pass. */
export function caveatsOf({ status, otherFailures, outcomes }: RunSummary): string[] {
  const others = otherFailures
    ? `${count(otherFailures, 'other test')} failed, with no record of an agent.`
    : undefined;
  const isUnexplained = status === 'failed' && !outcomes.failed && !otherFailures;
  const unexplained = isUnexplained ? "The run failed, though no test did. See Playwright's own report." : undefined;
  return [EARLY_ENDS[status], others, unexplained].filter((caveat) => caveat !== undefined);
}

/** The sentence that leads to the command. */
export function adviceOn({ flows, elsewhere }: PendingHeals): string {
  const waiting = `Heals of ${count(flows.length, 'flow')} are waiting`;
  return elsewhere
    ? `${waiting} in the shards' output folders. Download those into one folder, and accept them with:`
    : `${waiting}. Accept them before the next run with:`;
}

/** The parts of a failure in reading order. Its message stands in where it compares nothing. */
export function partsOf(failure: Failure): Labelled[] {
  const { goal, at, expected, received, details, advice, message, laterErrors = [] } = failure;
  const parts =
    expected === undefined
      ? { Error: message }
      : { At: at, Expected: expected, Received: received, Details: details?.join('\n'), Advice: advice };
  const later = laterErrors.slice(0, MOST_LATER_ERRORS);
  const rest = laterErrors.length - later.length;
  return [
    ...Object.entries({ Goal: goal, ...parts }),
    ...[...later, rest ? count(rest, 'more error') : ''].map((text) => ['Then', text]),
  ].filter((part): part is Labelled => Boolean(part[1]));
}
