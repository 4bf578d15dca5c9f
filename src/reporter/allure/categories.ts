import { isTimeout } from '../../core/blame.js';
import type { Suspect } from '../../core/errors.js';
import type { ErrorRecord } from '../../core/record.js';

const CATEGORIES = {
  app: { name: 'App', description: 'The app crashed, or did not do or show what the test expects.' },
  limit: { name: 'Limit', description: 'The test ran out of steps, money, tokens or time.' },
  model: { name: 'Model', description: 'The model could not be reached, or gave no usable answer.' },
  device: { name: 'Device', description: 'The phone, its driver or the Appium server failed.' },
  flow: { name: 'Flow', description: 'A flow is missing, cannot be read, or no longer fits the app.' },
  test: { name: 'Test or settings', description: "A goal, an option or the test's own code is wrong." },
};

export type Category = keyof typeof CATEGORIES;

/** The errors whose kind settles it. The others go by their suspect. */
const BY_NAME = new Map<string, Category>([
  ['LimitError', 'limit'],
  ['ModelError', 'model'],
  ['DeviceError', 'device'],
  ['FlowError', 'flow'],
  ['ConfigError', 'test'],
  ['StateError', 'test'],
]);

const BY_SUSPECT: Record<Suspect, Category> = {
  app: 'app',
  goal: 'test',
  model: 'model',
  device: 'device',
  'app-or-model': 'app',
};

/** Playwright names the matcher on a line of its own, which follows the author's message if there is one. */
const ASSERTION = /^(Error: )?expect[.(]/m;

export function categoryOfError({ name, suspect = 'goal' }: Pick<ErrorRecord, 'name' | 'suspect'>): Category {
  return BY_NAME.get(name) ?? BY_SUSPECT[suspect];
}

/**
 * For a failure that is no goal's. Playwright starts a message with the error's name, so no quoted text can pose as one.
 * A test that ran no goal may have nothing to do with this package, and is sorted only by the package's own errors.
 */
export function categoryOfMessage(message: string, ranGoal: boolean): Category | undefined {
  const [name = ''] = message.split(': ', 1);
  if (BY_NAME.has(name)) return BY_NAME.get(name);
  if (name === 'GoalFailedError') return 'app';
  if (!ranGoal) return undefined;
  if (isTimeout(message)) return 'limit';
  return ASSERTION.test(message) ? 'app' : 'test';
}

/** Allure 2 sorts by patterns over the message and the trace. Both quote the app, so the trace is given a heading. */
export function headingOf(category: Category): string {
  return `Category: ${CATEGORIES[category].name}\n`;
}

/** As allure-playwright's option `categories` takes them. */
export function definitions(): object[] {
  return (Object.keys(CATEGORIES) as Category[]).map((category) => ({
    ...CATEGORIES[category],
    matchedStatuses: ['failed', 'broken'],
    traceRegex: `^${headingOf(category)}[\\s\\S]*`,
  }));
}
