// The worker's half: what it knows of a test travels to allure-playwright as one of Allure's runtime messages.
import { createRequire } from 'node:module';
import type { TestInfo } from '@playwright/test';
import { throwerOf } from '../../core/blame.js';
import { labelPairs } from '../../core/labels.js';
import type { GoalRecord } from '../../core/record.js';
import { printable } from '../../core/text.js';
import type { Facts } from '../facts.js';
import { categoryOfError, type Category } from './categories.js';

/** The label that holds a `Note`, as JSON. Allure shows no label that it does not know. */
export const NOTE_LABEL = '_agent';

/** What the listener of `allureOptions` needs, and cannot learn from Allure's result. */
export interface Note {
  /** Set if the test's first error came from a goal. */
  category?: Category;
  /** The names of the parameters that were sent with it. */
  parameters: string[];
  environment: Record<string, string[]>;
}

/** With its underscore, the terminal and the HTML report leave it out. */
const ATTACHMENT = { name: '_allure-metadata', contentType: 'application/vnd.allure.message+json' };
/** A blob may be merged into an Allure report later. */
const READERS = /^blob$|allure/i;

const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string };

function categoryOf({ errors }: TestInfo, goals: GoalRecord[]): Category | undefined {
  const error = throwerOf(goals, errors[0]?.message ?? '')?.error;
  return error && categoryOfError(error);
}

function parametersOf({ cost, steps, tokens, heals, models, phones, platforms }: Facts) {
  const values = {
    Cost: cost,
    Steps: steps,
    Tokens: tokens,
    Healed: heals.join('; '),
    Model: models.join(', ') || 'none asked',
    Phone: phones.join(', '),
    Platform: platforms.join(', '),
  };
  // Allure tells one test's history from another's by the parameters that are not excluded.
  return Object.entries(values).flatMap(([name, value]) => (value ? { name, value, excluded: true } : []));
}

function environmentOf({ config }: TestInfo, { platforms, phones, models, flows }: Facts): Note['environment'] {
  return {
    Platforms: platforms,
    Phones: phones,
    Models: models,
    Flows: flows,
    'playwright-mobile-agent': [version],
    Playwright: [config.version],
    'Node.js': [process.versions.node],
  };
}

/** Those of its judged tasks. */
function labelsOf(goals: GoalRecord[]): { name: string; value: string }[] {
  const pairs = goals.flatMap(({ verdict }) => labelPairs(verdict?.labels ?? {}));
  return pairs.map(({ name, value }) => ({ name, value: printable(value) }));
}

export function tellAllure(testInfo: TestInfo, facts: Facts, goals: GoalRecord[]): void {
  if (!testInfo.config.reporter.some(([name]) => READERS.test(name))) return;
  const parameters = parametersOf(facts);
  const note: Note = {
    category: categoryOf(testInfo, goals),
    parameters: parameters.map(({ name }) => name),
    environment: environmentOf(testInfo, facts),
  };
  const data = { parameters, labels: [...labelsOf(goals), { name: NOTE_LABEL, value: JSON.stringify(note) }] };
  // `attach` would add a step to the HTML report.
  testInfo.attachments.push({ ...ATTACHMENT, body: Buffer.from(JSON.stringify({ type: 'metadata', data })) });
}
