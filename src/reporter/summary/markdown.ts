import { count, shorten } from '../../core/text.js';
import { triesIn } from './retried.js';
import { failedAttemptOf, healsIn, namesIn, placeOf, rowsOf } from './rows.js';
import type { Outcome, RunSummary, TestSummary } from './summary.js';
import { adviceOn, caveatsOf, oneLine, partsOf, tally, totalsOf } from './words.js';

const MARKS: Record<Outcome, string> = { passed: '✅', failed: '❌', flaky: '⚠️', interrupted: '⏹️', skipped: '⏭️' };
const MOST_CHARACTERS = 500;
const HEAD = ['| Result | Test | Steps | Cost | Goals | Time |', '| :-- | :-- | --: | --: | :-- | --: |'];

/** Foreign text is set as code, the one place where GitHub makes no link, mention, emoji or formula of it. */
function code(text: string): string {
  const line = shorten(oneLine(text), MOST_CHARACTERS) || ' ';
  const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, space] = ['`'.repeat(longest + 1), longest ? ' ' : ''];
  return fence + space + line + space + fence;
}

/** Renderers disagree on a backslash before an escaped pipe, so a word joiner keeps the two apart. */
function codeCell(text: string): string {
  return code(text).replaceAll('\\|', '\\\u2060|').replaceAll('|', '\\|');
}

/** Two dollar signs on a line could make a formula. */
function own(text: string): string {
  return text.replaceAll('$', '\\$');
}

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
  return [list, `${adviceOn(pendingHeals)} ${code(pendingHeals.command)}`, ...download];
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
  for (let shown = Math.max(summary.tests.length, summary.warnings.length); ; shown = Math.floor(shown * 0.75)) {
    const markdown = render(summary, shown);
    if (Buffer.byteLength(markdown) <= maxBytes) return markdown;
    if (shown === 0) return '';
  }
}
