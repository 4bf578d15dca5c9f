// Records, and the summaries that the reporter makes of them, without a runner.
import { Collector } from '../../dist/reporter/summary/collector.js';
import { summarize } from '../../dist/reporter/summary/summarize.js';

const USAGE = { calls: 0, inputTokens: 0, outputTokens: 0, cost: 0, steps: 2 };

export const HOSTILE =
  '<img src=x onerror=alert(1)> a|b \\| `c` ``d [e](https://e.test) www.f.test @octocat #1 **g** $h$\n# i \x1b[31mj\x1b]0;k\x07 \u202el';

export function goal({ usage = {}, ...more }: { usage?: object; [field: string]: unknown } = {}) {
  const base = { goal: 'Add a mug', kind: 'run', status: 'passed', source: 'replayed', duration: 1000, heals: [] };
  return { ...base, steps: [], findings: [], notes: [], usage: { ...USAGE, ...usage }, ...more };
}

export function recordedGoal(cost: number) {
  const usage = { calls: 2, inputTokens: 1200, outputTokens: 300, cost };
  return goal({ source: 'model', recorded: true, duration: 5000, modelTime: 3000, usage });
}

export function failedGoal(error = {}) {
  const compared = { at: 'Step 2 of 3: tap button "Add"', expected: 'text "Cart (1)"', received: 'no change in 5 s' };
  return goal({ status: 'failed', error: { name: 'GoalFailedError', message: 'No mug', ...compared, ...error } });
}

export function record(goals: ReturnType<typeof goal>[], more = {}) {
  const sums = Object.keys(USAGE).map((key) => [key, goals.reduce((sum, { usage }) => sum + usage[key], 0)]);
  return { version: 1, usage: Object.fromEntries(sums), limits: { steps: 400, dollars: 1 }, goals, ...more };
}

export interface Sample {
  title: string;
  records: unknown[];
  /** Makes it a failed test. */
  error?: string;
  laterErrors?: string[];
  expectedStatus?: string;
  status?: string;
  project?: string;
  tags?: string[];
  repeat?: number;
  /** Makes it a further attempt of the sample before it. */
  retry?: number;
}

/** As Playwright's `TestCase.outcome`. */
function outcomeOf(results: { status: string }[], expectedStatus: string) {
  const ended = results.filter(({ status }) => status !== 'skipped' && status !== 'interrupted');
  const expected = ended.filter(({ status }) => status === expectedStatus).length;
  if (!ended.length) return 'skipped';
  return expected === ended.length ? 'expected' : expected ? 'flaky' : 'unexpected';
}

export function summaryOf(samples: Sample[]) {
  const collector = new Collector(() => 'players/one.html');
  let last;
  for (const { title, records, error, status = error ? 'failed' : 'passed', project = '', ...more } of samples) {
    const { laterErrors = [], expectedStatus = 'passed', tags = [], repeat = 0, retry = 0 } = more;
    const bodies = records.map((each) => Buffer.from(typeof each === 'string' ? each : JSON.stringify(each)));
    const attachments = bodies.map((body) => ({ name: 'agent-run.json', body }));
    if (bodies.length) attachments.push({ name: 'player.html', body: Buffer.from('') });
    const result = {
      retry,
      steps: [],
      status,
      attachments,
      annotations: [],
      errors: error ? [error, ...laterErrors].map((message) => ({ message })) : [],
    };
    const results: (typeof result)[] = [];
    const test = {
      id: title,
      tags,
      repeatEachIndex: repeat,
      results,
      expectedStatus,
      location: { file: '/e2e/a.spec.ts', line: 3 },
      parent: { project: () => ({ name: project }) },
      titlePath: () => ['', project, 'a.spec.ts', title],
      outcome: () => outcomeOf(results, expectedStatus),
      ok: () => outcomeOf(results, expectedStatus) !== 'unexpected',
    };
    if (!retry) last = test;
    last.results.push(result);
    collector.add(last, result);
  }
  const config = { rootDir: '/e2e', projects: [{ name: '', outputDir: 'test-results' }] };
  return summarize(collector, { config, status: 'passed', isMerge: false });
}

export function hostileSummary() {
  const error = { message: 'No mug', at: HOSTILE, expected: HOSTILE, received: HOSTILE, advice: HOSTILE };
  return summaryOf([
    { title: HOSTILE, error: 'No mug', records: [record([{ ...failedGoal(error), goal: HOSTILE }])] },
    { title: 'heals', records: [record([goal({ goal: HOSTILE, source: 'healed', heals: [HOSTILE] })])] },
    { title: `${HOSTILE} too`, error: HOSTILE, records: ['{'] },
  ]);
}
