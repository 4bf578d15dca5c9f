import type { Suspect } from './errors.js';

/** Each follows the words "Likely cause". */
export const CAUSES: Record<Suspect, string> = {
  app: 'the app',
  goal: 'the goal or its settings',
  model: 'the model',
  device: 'the device',
  'app-or-model': 'the app or the model',
};

/** A failure that compares what should have been with what was. */
export interface Failure {
  /** Where in the goal it happened. */
  at?: string;
  /** What should have happened, in words. */
  expected: string;
  /** What happened instead. */
  received: string;
  /** Further labelled lines. */
  details?: (string | false | undefined)[];
  /** What to do about it. */
  advice: string;
}

/** The one layout of a failure, as Playwright has one. */
export function layOut({ at, expected, received, details = [], advice }: Failure): string {
  const facts = [at, `Expected: ${expected}`, `Received: ${received}`, ...details].filter(Boolean);
  return `${facts.join('\n')}\n\n${advice}`;
}
