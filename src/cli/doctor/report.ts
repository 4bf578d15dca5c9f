import { styleText } from 'node:util';
import { count, printable } from '../../core/text.js';
import { censored, type Finding } from './finding.js';

const MARKS = {
  ok: ['green', '✓'],
  warning: ['yellow', '!'],
  failure: ['red', '✗'],
  note: ['dim', '-'],
} as const;
const TOPIC_WIDTH = 12;
const INDENT = ' '.repeat(TOPIC_WIDTH + 2);

/** Prints findings as they come. A problem that several projects share is spelt out, and counted, once. */
export class Report {
  readonly #problems = { warning: new Set<string>(), failure: new Set<string>() };
  readonly #fit: (text: string) => string;

  /** `fit` puts the commands of a fix in the project's own terms. */
  constructor(fit: (text: string) => string) {
    this.#fit = fit;
  }

  get hasFailed(): boolean {
    return this.#problems.failure.size > 0;
  }

  add(finding: Finding): void {
    const { level, topic, text } = censored(finding);
    if (level === 'heading') return console.log(`\n${styled('bold', printable(text))}`);
    const known = level === 'warning' || level === 'failure' ? this.#problems[level] : undefined;
    const lines = known?.has(text) ? ['The same as above.'] : printable(this.#fit(text)).split(/\n+/).flatMap(wrapped);
    known?.add(text);
    const [colour, mark] = MARKS[level];
    console.log(`${styled(colour, mark)} ${topic.padEnd(TOPIC_WIDTH)}${lines.join(`\n${INDENT}`)}`);
  }

  end(): void {
    const { failure, warning } = this.#problems;
    const warnings = warning.size ? count(warning.size, 'warning') : '';
    const verdict = this.hasFailed
      ? `A run cannot work yet: ${count(failure.size, 'problem')} to fix${warnings && `, and ${warnings}`}.`
      : `A run can work${warnings && `, with ${warnings}`}.`;
    console.log(`\n${styled('bold', verdict)}`);
  }
}

/** At the terminal's width. A command stays in one piece, so that it can be copied. */
function wrapped(line: string): string[] {
  if (!process.stdout.columns || /^(Run:|\s)/.test(line)) return [line];
  const width = process.stdout.columns - INDENT.length;
  const rows: string[] = [];
  for (const word of line.match(/(`[^`]*`|\S)+/g) ?? []) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length && longer.length <= width) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows;
}

function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}
