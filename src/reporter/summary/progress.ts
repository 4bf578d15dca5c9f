import type { FullConfig, TestCase, TestStep } from '@playwright/test/reporter';
import stringWidth from 'string-width';
import { titleOf } from './collector.js';
import { fit } from './columns.js';
import { isGoalStep } from './goal-step.js';
import type { TerminalScreen } from './screen.js';
import { StatusLine } from './status-line.js';
import { oneLine, timeOf } from './words.js';

interface Running {
  test: TestCase;
  since: number;
  /** The elapsed milliseconds at which a log gets its next line. */
  due: number;
}

const TICK = 1000;
/** A log's lines for one goal are this many delays apart. */
const SPACING = 3;

/** Shares a width among texts. What a short one does not need goes to the others. */
function share(texts: string[], width: number): string[] {
  const widths = texts.map((text) => stringWidth(text)).sort((a, b) => a - b);
  let left = width;
  for (const [at, needed] of widths.entries()) {
    const each = Math.floor(left / (widths.length - at));
    if (needed > each) return texts.map((text) => fit(text, Math.max(each, 1)));
    left -= needed;
  }
  return texts;
}

function lineOf(goal: TestStep, { test, since }: Running, width: number): string {
  const project = test.parent.project()?.name;
  const step = goal.steps.findLast(({ category }) => category === 'test.step');
  const texts = [`${project ? `[${project}] ` : ''}${titleOf(test)}`, goal.title, ...(step ? [step.title] : [])];
  const lead = `  Running for ${timeOf(Date.now() - since)}: `;
  return lead + share(texts.map(oneLine), width - lead.length - 3 * (texts.length - 1)).join(' › ');
}

/** Shows goals that take long: in place on a terminal, and as an occasional line in a log. */
export class Progress {
  readonly #screen: TerminalScreen;
  readonly #delay: number;
  readonly #status: StatusLine;
  /** Whether the last line may be a row of dots, which has no end yet. */
  readonly #followsDots: boolean;
  readonly #running = new Map<TestStep, Running>();
  readonly #timer: NodeJS.Timeout;

  constructor(screen: TerminalScreen, delay: number, { reporter }: Pick<FullConfig, 'reporter'>) {
    this.#screen = screen;
    this.#delay = delay;
    this.#status = new StatusLine(screen.stream);
    this.#followsDots = !reporter.some(([name]) => name === 'list' || name === 'line');
    this.#timer = setInterval(() => (screen.isTTY ? this.#draw() : this.#log()), Math.min(TICK, delay)).unref();
  }

  begin(test: TestCase, step: TestStep): void {
    if (isGoalStep(step)) this.#running.set(step, { test, since: Date.now(), due: this.#delay });
  }

  end(step: TestStep): void {
    if (this.#running.delete(step)) this.#status.hide();
  }

  /** The steps of a worker that died never end. */
  endTest(test: TestCase): void {
    for (const [step, running] of this.#running) if (running.test === test) this.end(step);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#status.hide();
  }

  #due(): [TestStep, Running][] {
    return [...this.#running].filter(([, { since, due }]) => Date.now() - since >= due);
  }

  /** There is room for one goal, which is the one that has run longest. */
  #draw(): void {
    const [longest, ...others] = this.#due();
    if (!longest) return;
    const more = others.length ? ` (+${others.length} more)` : '';
    this.#status.show(this.#screen.paint('dim', lineOf(...longest, this.#screen.width - more.length - 1) + more));
  }

  #log(): void {
    for (const [goal, running] of this.#due()) {
      running.due = Date.now() - running.since + SPACING * this.#delay;
      const line = this.#screen.paint('dim', lineOf(goal, running, this.#screen.width));
      this.#screen.stream.write(`${this.#followsDots ? '\n' : ''}${line}\n`);
    }
  }
}
