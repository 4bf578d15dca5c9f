import { count } from '../../core/text.js';
import { evaluationBlocks, lengthOf } from './evaluation/markdown.js';
import { code, codeCell, own, wholeCode } from './markdown-text.js';
import { triesIn } from './retried.js';
import { failedAttemptOf, healsIn, namesIn, placeOf, rowsOf } from './rows.js';
import type { Outcome, RunSummary, TestSummary } from './summary.js';
import { adviceOn, caveatsOf, partsOf, tally, totalsOf } from './words.js';

const MARKS: Record<Outcome, string> = { passed: '✅', failed: '❌', flaky: '⚠️', interrupted: '⏹️', skipped: '⏭️' };
const HEAD = ['| Result | Test | Steps | Cost | Goals | Time |', '| :-- | :-- | --: | --: | :-- | --: |'];

function section(title: string, blocks: string[]): string[] {
  return blocks.length ? [`### ${title}`, ...blocks] : [];
}

function failureOf(test: TestSummary, name: string): string[] {
  const failure = failedAttemptOf(test)?.failure;
  if (!failure) return [];
  const parts = partsOf(failure).map(([label, text]) => `- **${label}:** ${code(text)}`);
  return [`${MARKS[test.outcome]} ${code(name)} in ${code(placeOf(test))}`, parts.join('\n')];
}

function healsOf({ pendingHeals }: RunSummary, tests: TestSummary[]): string[] {
  const list = healsIn(tests)
    .map(({ goal, heal }) => `- ${code(goal)}: ${code(heal)}`)
    .join('\n');
  if (!pendingHeals) return list ? [list] : [];
  const download = pendingHeals.elsewhere
    ? []
    : ["If this ran in CI, first download the run's output folder to that place."];
  return [list, `${adviceOn(pendingHeals)} ${wholeCode(pendingHeals.command)}`, ...download];
}

function render(summary: RunSummary, shown: number): string {
  const tests = summary.tests.slice(0, shown);
  const nameOf = namesIn(summary);
  const rows = tests
    .flatMap((test) => rowsOf(test, nameOf(test)))
    .map(({ tone, result, name, steps, cost, goals, time }) => {
      return `| ${[`${MARKS[tone]} ${result}`, codeCell(name), steps, own(cost), goals, time].join(' | ')} |`;
    });
  const leftOut = summary.tests.length - tests.length;
  const blocks = [
    `## Agent tests: ${tally(summary.outcomes)}`,
    ...caveatsOf(summary).map((caveat) => `**${caveat}**`),
    totalsOf(summary)
      .map(([label, text]) => `- **${label}:** ${own(text)}`)
      .join('\n'),
    ...section('Evaluation', summary.evaluation ? evaluationBlocks(summary.evaluation, shown) : []),
    ...section(
      'Failures',
      tests.flatMap((test) => failureOf(test, nameOf(test))),
    ),
    ...section(
      'Retried goals',
      triesIn(tests).map(({ goal, ending, tries }) =>
        [`${ending}: ${code(goal)}\n`, ...tries.map((line) => `- ${code(line)}`)].join('\n'),
      ),
    ),
    ...section('Heals', healsOf(summary, tests)),
    ...section('Warnings', summary.warnings.slice(0, shown).map(code)),
    ...section('Tests', rows.length ? [[...HEAD, ...rows].join('\n')] : []),
    leftOut
      ? `${count(leftOut, 'more test')} did not fit here. The totals count them, and the overview lists them.`
      : '',
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** Lists fewer tests until it fits in `maxBytes`, the least urgent going first. Empty if not even the totals fit. */
export function markdownOf(summary: RunSummary, maxBytes = Infinity): string {
  const { tests, warnings, evaluation } = summary;
  const longest = Math.max(tests.length, warnings.length, evaluation ? lengthOf(evaluation) : 0);
  for (let shown = longest; ; shown = Math.floor(shown * 0.75)) {
    const markdown = render(summary, shown);
    if (Buffer.byteLength(markdown) <= maxBytes) return markdown;
    if (shown === 0) return '';
  }
}
