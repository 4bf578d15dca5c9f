import type { FullConfig } from '@playwright/test/reporter';
import { acceptCommandFor } from '../accept-command.js';
import type { PendingHeals, TestSummary } from './summary.js';

function flowsOf({ attempts }: TestSummary): string[] {
  return attempts.flatMap(({ healedFlows }) => healedFlows);
}

export function pendingHealsOf(
  tests: TestSummary[],
  { config, isMerge }: { config: FullConfig; isMerge: boolean },
): PendingHeals | undefined {
  const healed = tests.filter((test) => flowsOf(test).length);
  if (healed.length === 0) return undefined;
  const flows = [...new Set(healed.flatMap(flowsOf))].sort();
  if (isMerge) return { flows, command: acceptCommandFor(config), elsewhere: true };
  const projects = config.projects.filter(({ name }) => healed.some(({ project }) => project === name));
  const folders = new Set(projects.map(({ outputDir }) => outputDir));
  const commands = [...folders].map((folder) => acceptCommandFor(config, folder));
  return { flows, command: commands.join(' && '), elsewhere: false };
}
