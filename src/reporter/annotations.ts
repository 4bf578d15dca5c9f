import type { TestInfo } from '@playwright/test';
import type { RunRecord } from '../core/record.js';
import { tellAllure } from './allure/message.js';
import { factsOf } from './facts.js';

/** The types of the annotations. The HTML report hides one that starts with an underscore, and JUnit and JSON keep it. */
export const ANNOTATED = { usage: 'agent', cost: '_agent_cost', skippedFailure: 'skipped failure' } as const;

/** `beforeAll` and `afterAll` have agents of their own, and the `testInfo` of the test beside them. */
const recordsOf = new WeakMap<TestInfo, RunRecord[]>();

function put({ annotations }: TestInfo, type: string, description: string): void {
  const earlier = annotations.find((annotation) => annotation.type === type);
  if (earlier) earlier.description = description;
  else annotations.push({ type, description });
}

/** Shows what the test has used, with this agent's share, in the HTML, JUnit, JSON and Allure reports. */
export function annotate(testInfo: TestInfo, record: RunRecord): void {
  if (!record.goals.length) return;
  const records = [...(recordsOf.get(testInfo) ?? []), record];
  recordsOf.set(testInfo, records);
  const facts = factsOf(records);
  put(testInfo, ANNOTATED.usage, `cost ${facts.cost}, steps ${facts.steps}, ${facts.calls}`);
  put(testInfo, ANNOTATED.cost, facts.spent.toFixed(6));
  tellAllure(testInfo, facts, record.goals);
}
