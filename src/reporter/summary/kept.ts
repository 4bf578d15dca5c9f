import type { TestCase, TestResult, TestStep } from '@playwright/test/reporter';

export type Attachment = TestResult['attachments'][number];

function holds({ attachments, steps }: TestStep, attachment: Attachment): boolean {
  return attachments.includes(attachment) || steps.some((step) => holds(step, attachment));
}

/**
 * Whether the routes and heals of the agent that attached this record were written. Those of a `beforeAll` do not hang
 * on how its test ends. Only such an agent is gone, and so has attached its record, before the test's body begins.
 */
export function isKept(test: TestCase, { status, steps }: TestResult, record: Attachment): boolean {
  if (status === 'passed' && test.expectedStatus === 'passed') return true;
  const before = steps.find(({ category, title }) => category === 'hook' && title === 'Before Hooks');
  return before !== undefined && before.duration >= 0 && !before.error && holds(before, record);
}
