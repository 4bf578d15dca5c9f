import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, test, type Project, type Run } from './project.js';

/** Only output costs, and the scripted model uses all that it is allowed, so a call costs $0.60 unless it is capped. */
const PRICE = { input: 0, output: 100 };

const SPEC = `${IMPORTS}
test.use({ runBudget: Number(process.env.RUN_BUDGET), dailyBudget: 3, budget: 10 });

test('recorded', ({ agent }) => agent.run('Add one'));
for (const name of ['first', 'second']) test(name, ({ agent }) => agent.run('Add again', { flows: 'off' }));`;

/** A zone in which it is about noon, so that the day does not end between the runs. */
const offset = new Date().getUTCHours() - 12;
const TZ = `Etc/GMT${offset < 0 ? '' : '+'}${offset}`;

const lavish = (answer) => (screen) => {
  const usage = { prompt_tokens: 10, completion_tokens: screen.request.body.max_completion_tokens };
  return { raw: { json: answer(screen), usage } };
};
const spentIn = ({ requests }: Run) =>
  requests.reduce((sum, { body }) => sum + (body.max_completion_tokens! * PRICE.output) / 1e6, 0);

let project: Project;
let [first, second]: Run[] = [];

test.beforeAll(async ({ createProject }) => {
  const costly = Object.fromEntries(Object.entries(addOne).map(([kind, answer]) => [kind, lavish(answer)]));
  project = await createProject({
    html: COUNTER,
    files: { 'budgets.spec.ts': SPEC },
    config: { fullyParallel: true, use: { pictures: 'off', model: { name: 'plain', price: PRICE } } },
    scripts: { 'Add one': costly, 'Add again': costly },
  });
  await project.run({ args: ['--grep=recorded'], env: { TZ, RUN_BUDGET: '2' } });
  first = await project.run({ args: ['--grep=first|second', '--workers=2'], env: { TZ, RUN_BUDGET: '1' } });
  second = await project.run({ args: ['--grep=first', '--retries=1'], env: { TZ, RUN_BUDGET: '0.5' } });
});

test("two workers share a runBudget, of which an earlier run's spending is no part", () => {
  expect(spentIn(first), first.output).toBeCloseTo(1, 3);
  expect(spentIn(first)).toBeLessThanOrEqual(1);
  expect(first.output).toMatch(/LimitError: .*The run has spent \$(1\.00|0\.9999) of the budget of \$1\.00/s);
});

test('a retry gets no new runBudget', () => {
  expect(second.test('first').retry).toBe(1);
  expect(spentIn(second)).toBeCloseTo(0.5, 3);
});

test('dailyBudget spans runs, and at its cap replays go on', async () => {
  const third = await project.run({ args: ['--grep=recorded|first'], env: { TZ, RUN_BUDGET: '9' } });
  expect(spentIn(third)).toBeCloseTo(0.3, 3);
  expect(third.test('first').message).toMatch(/^LimitError: .*spending is paused for today.*Replays go on/s);
  expect(third.test('recorded').status).toBe('passed');
  expect(project.list('.agent-ledger')).toEqual(['.agent-ledger/.gitignore', expect.stringMatching(/spend-.*\.jsonl/)]);
});
