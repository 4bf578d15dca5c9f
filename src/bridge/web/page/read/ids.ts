import { attribute } from '../dom/words.js';

const TEST_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-cy'];

/** Ids that a library makes up, and that differ from one run or build to the next. */
const GENERATED = [
  /^(ion|mat|mdc|cdk|mui|ng|rc|el|v|pv|radix|headlessui|react|downshift|base-ui)[-_].*\d/,
  /^(alert|action-sheet|loading|toast|modal|popover)(-[a-z]+)?-\d/,
  /^(ember|ext-gen|yui|uid|id|input|select|field)[-_]?\d+$/,
  /[:«»]|_[rR]_\w+_/,
  /(?=[a-f]*\d)[\da-f]{8}/i,
];

export function testIdOf(element: Element): string | undefined {
  return TEST_ATTRIBUTES.map((name) => attribute(element, name)).find(Boolean);
}

export function idOf(element: Element): string | undefined {
  const id = attribute(element, 'id');
  return testIdOf(element) ?? (id && !GENERATED.some((pattern) => pattern.test(id)) ? id : undefined);
}
