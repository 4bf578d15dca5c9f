/** A failure that compares what should have been with what was. */
export interface Failure {
  /** Where in the goal it happened. */
  at?: string;
  expected: string;
  received: string;
  /** Further labelled lines. */
  details?: (string | false | undefined)[];
  advice: string;
}

/** The one layout of a failure, as Playwright has one. */
export function layOut({ at, expected, received, details = [], advice }: Failure): string {
  const facts = [at, `Expected: ${expected}`, `Received: ${received}`, ...details].filter(Boolean);
  return `${facts.join('\n')}\n\n${advice}`;
}
