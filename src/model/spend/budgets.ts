import { LimitError } from '../../core/errors.js';
import { dollars } from '../../core/text.js';
import type { Entry } from './entries.js';
import { tallyDay, tallyRun, type Tally, type Viewpoint } from './tally.js';

/** Sums of fractions differ by less than this with the order in which they are added. */
const ROUNDING = 1e-12;

/** The day comes first, as a new run would not get round it. */
const BUDGETS = {
  dailyBudget: {
    tally: tallyDay,
    spent: (amounts: string) => `Today ${amounts} has been spent, so spending is paused for today.`,
    after: 'Replays go on, and the budget starts again at midnight.',
  },
  runBudget: {
    tally: tallyRun,
    spent: (amounts: string) => `The run has spent ${amounts}.`,
    after: 'Replays go on.',
  },
};

type BudgetName = keyof typeof BUDGETS;

/** Dollars, by the name of the option. */
export type Budgets = Partial<Record<BudgetName, number>>;

export interface Budget {
  name: BudgetName;
  value: number;
}

export type Standing = Budget & Tally;

export function budgetsIn(budgets: Budgets): Budget[] {
  return (Object.keys(BUDGETS) as BudgetName[]).flatMap((name) => {
    const value = budgets[name];
    return value === undefined ? [] : { name, value };
  });
}

export function standingOf(budget: Budget, entries: Entry[], viewpoint: Viewpoint): Standing {
  return { ...budget, ...BUDGETS[budget.name].tally(entries, viewpoint) };
}

export function hasRoom(standings: Standing[], amount: number): boolean {
  return standings.every(({ value, spent, held }) => spent + held + amount <= value + ROUNDING);
}

export function usedUp({ name, value, spent }: Standing, needed: number): LimitError {
  const budget = BUDGETS[name];
  return new LimitError(
    `${budget.spent(`${dollars(spent)} of the budget of ${dollars(value)}`)} ` +
      `The next call could cost ${dollars(needed)}, so it was not sent.\n` +
      `The limit is set by the option ${name}. ${budget.after}`,
  );
}
