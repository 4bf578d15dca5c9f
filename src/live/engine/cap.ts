import { leastCostOf } from '../../agent/meter.js';
import { ACTOR } from '../../agent/prompts/actor.js';
import { dollars } from '../../core/text.js';
import type { Quote } from '../../model/model.js';
import type { Purse } from '../../model/spend/purse.js';
import { worstCaseInputTokens } from '../../model/tokens.js';

/** Milliseconds. Tests in other processes spend from the same budget, and a day may end. */
const INTERVAL = 30_000;

/** What the first call of a goal costs at the least. A budget is used up before the last cent of it is spent. */
function cheapestCall(model: Quote['model']): number {
  const request = { system: ACTOR.system, text: '', schema: { name: ACTOR.name, json: ACTOR.json } };
  return leastCostOf({ model, input: worstCaseInputTokens(request, model.name) });
}

/** Watches whether the daily budget is used up. It refuses nothing, since only a goal knows if it needs a model. */
export class Cap {
  readonly #purse: Purse | undefined;
  readonly #least: number;
  readonly #onChange: () => void;
  readonly #timer = setInterval(() => void this.check(), INTERVAL).unref();
  #notice: string | undefined;

  constructor(purse: Purse | undefined, model: Quote['model'] | undefined, onChange: () => void) {
    this.#purse = purse;
    this.#least = model ? cheapestCall(model) : 0;
    this.#onChange = onChange;
  }

  get notice(): string | undefined {
    return this.#notice;
  }

  async check(): Promise<void> {
    // A ledger that cannot be read fails the next call, which says why.
    const standing = await this.#purse?.spentForToday(this.#least).catch(() => undefined);
    const notice =
      standing &&
      `Paused for today: ${dollars(standing.spent)} of the dailyBudget of ${dollars(standing.value)} is spent, ` +
        'and the rest buys no call. Recorded goals still run, and the budget starts again at midnight.';
    if (notice === this.#notice) return;
    this.#notice = notice;
    this.#onChange();
  }

  close(): void {
    clearInterval(this.#timer);
  }
}
