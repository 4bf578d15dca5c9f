import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { hashOfSpec, readUses, type Attempt } from '../../flows/store/uses.js';
import type { ListedTest, Project } from '../suite.js';

/** A test that may need flows which the last run did not ask for. */
export interface Gap {
  title: string;
  why: string;
}

/** What the last run did of one project. */
export interface LastRun {
  project: Project;
  hasRun: boolean;
  /** False when all its specs are plain Playwright. */
  mayUseFlows: boolean;
  gaps: Gap[];
  /** The files that its tests asked for, whether or not they exist. */
  used: string[];
}

/**
 * Whether the spec takes `test` straight from Playwright. Its tests have no agent, and leave no word that they ran.
 * Any doubt counts against it, which at worst refuses a prune.
 */
export function isPlain(source: string): boolean {
  const imported = /\{[^{}]*\btest\b(?!\s*:)[^{}]*\}\s*(from|=\s*require\()\s*['"]@playwright\/test['"]/;
  return imported.test(source) && !/\btest\s+as\b|\.extend\b|mergeTests|playwright-mobile-agent/.test(source);
}

/** One whole try is enough, so a test that passed on a retry leaves no gap. */
function whyMissing(test: ListedTest, attempts: Attempt[], spec: string): string | undefined {
  if (attempts.length === 0) return test.isSkipped ? 'was skipped' : 'did not run';
  const current = attempts.filter((attempt) => attempt.spec === spec);
  if (current.length === 0) return 'its spec has changed since';
  return current.every(({ shortfall }) => shortfall) ? current[0]?.shortfall : undefined;
}

export async function lastRunOf(project: Project, dir: string): Promise<LastRun> {
  const { uses, attempts } = await readUses(project.outputDir);
  const gaps: Gap[] = [];
  let mayUseFlows = false;
  for (const file of new Set(project.tests.map((test) => test.file))) {
    if (isPlain(await readFile(file, 'utf8'))) continue;
    mayUseFlows = true;
    const spec = await hashOfSpec(file);
    for (const test of project.tests.filter((each) => each.file === file)) {
      const own = attempts.filter(({ testId }) => testId === test.id);
      const why = whyMissing(test, own, spec);
      if (why) gaps.push({ title: test.title, why });
    }
  }
  const ids = new Set(project.tests.map(({ id }) => id));
  const used = uses.flatMap(({ testId, files }) => (ids.has(testId) ? files : []));
  return { project, hasRun: attempts.length > 0, mayUseFlows, gaps, used: used.map((file) => path.resolve(dir, file)) };
}
