import type { Reporter } from '@playwright/test/reporter';

/** Sums up what the agents of a run did and spent. */
export class AgentReporter implements Reporter {
  /** So that Playwright adds a reporter of its own, which prints the failures, where this is the only one. */
  printsToStdio(): boolean {
    return false;
  }
}
