// A worker that spends from a daily budget: node ledger-spender.js FOLDER BUDGET NOW [die]
import { Ledger } from '../../dist/model/spend/ledger.js';
import { Purse } from '../../dist/model/spend/purse.js';

const [folder, budget, now, dies] = process.argv.slice(2);
const budgets = { dailyBudget: Number(budget) };
const purse = new Purse({ ledger: Ledger.at(folder), budgets, attempt: `${process.pid}`, now: () => Number(now) });
const need = { least: 2, most: 5, timeout: 60_000 };
let spent = 0;
try {
  for (;;) {
    const share = await purse.reserve(need, new AbortController().signal);
    if (dies) process.kill(process.pid, 'SIGKILL');
    const cost = Math.min(share.amount, 3);
    await share.settle(cost);
    spent += cost;
  }
} catch (error) {
  if (error.name !== 'LimitError') throw error;
  console.log(`${spent}`);
}
