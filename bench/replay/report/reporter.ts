import { availableParallelism, loadavg } from 'node:os';
import type { FullResult, Reporter, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { SAMPLE, type Sample } from '../sample.js';
import { compare } from './comparison.js';
import { resultsOf, type Result } from './figures.js';
import { folderGrowth, listGrowth } from './growth.js';
import { seconds } from './table.js';

/** Prints progress to stderr, and the figures to stdout. */
export default class BenchReporter implements Reporter {
  readonly #results: Result[] = [];
  readonly #loadAtStart = loadavg()[0];

  printsToStdio(): boolean {
    return true;
  }

  onError({ stack, message }: TestError): void {
    console.error(stack ?? message);
  }

  onTestEnd({ title }: TestCase, { attachments, duration, errors, status }: TestResult): void {
    const body = attachments.find(({ name }) => name === SAMPLE)?.body;
    const sample = body && (JSON.parse(body.toString()) as Sample);
    if (status !== 'skipped') console.error(`${title}: ${sample ? seconds(sample.milliseconds) : status}`);
    for (const error of errors) this.onError(error);
    // A screenshot that is the same as an earlier one was taken all the same.
    const attached = attachments.filter(
      ({ name, contentType }) => contentType === 'image/jpeg' || name.endsWith(' screenshot'),
    ).length;
    if (sample) this.#results.push({ ...sample, attached, duration });
  }

  async onEnd({ status }: FullResult): Promise<Pick<FullResult, 'status'>> {
    if (status !== 'passed') return { status };
    const runs = resultsOf(this.#results, 'journey');
    const comparisons = [true, false].flatMap((wanted) => {
      const matching = runs.filter(({ pictures }) => pictures === wanted);
      return matching.length ? compare(wanted ? 'With pictures' : 'Without pictures', matching) : [];
    });
    const [lists, folders] = [resultsOf(this.#results, 'list'), resultsOf(this.#results, 'folder')];
    const mismatches = comparisons.flatMap((each) => each.mismatches);
    const load = [this.#loadAtStart, loadavg()[0]].map((each) => each?.toFixed(1));
    const sections = [
      ...comparisons.map(({ text }) => text),
      lists.length && listGrowth(lists),
      folders.length && folderGrowth(folders),
      mismatches.join('\n'),
      `${availableParallelism()} cores, with a load of ${load[0]} at the start and ${load[1]} at the end`,
      comparisons.length && `ratio ${Math.max(...comparisons.map(({ ratio }) => ratio)).toFixed(2)}`,
    ];
    console.log(`\n${sections.filter(Boolean).join('\n\n')}`);
    return { status: mismatches.length ? 'failed' : 'passed' };
  }
}
