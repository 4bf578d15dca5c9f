import { readFileSync } from 'node:fs';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { messageOf } from '../../core/errors.js';
import { JUDGED_TAG } from '../../core/labels.js';
import { ATTACHED } from '../../core/record.js';
import { quote } from '../../core/text.js';
import { categoryOfMessage } from '../allure/categories.js';
import { ANNOTATED } from '../annotations.js';
import { judgedIn, type Judged } from './evaluation/trajectories.js';
import { failureOf, messagesOf } from './failure.js';
import { figuresOf, limitsOf, totalOf } from './figures.js';
import { isKept, type Attachment } from './kept.js';
import { readRecord } from './read-record.js';
import { retriedIn } from './retried.js';
import type { AttemptSummary } from './summary.js';

/** Stores a player, and returns its path from the report's folder unless that failed. */
type KeepPlayer = (key: string, html: Buffer) => string | undefined;

/** The test's title after those of its `describe` blocks. The root, the project and the file come before them. */
export function titleOf(test: TestCase): string {
  return test.titlePath().slice(3).filter(Boolean).join(' › ');
}

/** A test whose settings are wrong, or whose device does not start, may have no record but has one of our errors. */
function hasUsedAgent({ attachments, errors }: TestResult): boolean {
  return (
    attachments.some(({ name }) => name === ATTACHED.record) ||
    messagesOf(errors).some((message) => categoryOfMessage(message, false))
  );
}

/** Boils each result down as it comes, so that nothing of a record is kept but the goal of a judged task. */
export class Collector {
  /** Of every test, since a try that left no record may be followed by one that does. */
  readonly attempts = new Map<TestCase, AttemptSummary[]>();
  readonly withAgent = new Set<TestCase>();
  readonly judged = new Map<AttemptSummary, Judged>();
  readonly #warnings = new Set<string>();
  readonly #keepPlayer: KeepPlayer;

  constructor(keepPlayer: KeepPlayer) {
    this.#keepPlayer = keepPlayer;
  }

  get warnings(): string[] {
    return [...this.#warnings].sort();
  }

  warn(warning: string): void {
    this.#warnings.add(warning);
  }

  add(test: TestCase, result: TestResult): void {
    const { retry, status } = result;
    if (hasUsedAgent(result)) this.withAgent.add(test);
    for (const { type, description = '' } of result.annotations)
      if (type === ANNOTATED.skippedFailure) {
        this.withAgent.add(test);
        this.warn(`${quote(titleOf(test))} skipped a failure. ${description}`);
      }
    const records = this.#read({ test, result }, ATTACHED.record, (body, _at, attachment) => ({
      ...readRecord(body),
      isKept: isKept(test, result, attachment),
    }));
    const players = this.#read({ test, result }, ATTACHED.player, (html, at) =>
      this.#keepPlayer(`${test.id} ${retry} ${at}`, html),
    );
    const goals = records.flatMap((record) => record.goals);
    const hasFailed = status !== 'skipped' && status !== test.expectedStatus;
    const attempt: AttemptSummary = {
      retry,
      status,
      figures: totalOf(records.map((record) => figuresOf(record, record.isKept))),
      limits: limitsOf(records),
      models: [...new Set(goals.flatMap(({ models }) => models))],
      heals: goals.flatMap(({ goal, heals }) => heals.map((heal) => ({ goal, heal }))),
      retried: retriedIn(goals),
      healedFlows: records.flatMap((record) => (record.isKept ? record.healedFlows : [])),
      failure: hasFailed ? failureOf(result, goals) : undefined,
      players: players.filter((player) => player !== undefined),
    };
    this.attempts.set(test, [...(this.attempts.get(test) ?? []), attempt]);
    const judged = judgedIn(records, attempt);
    if (judged) this.judged.set(attempt, judged);
    if (test.tags.includes(JUDGED_TAG) && status !== 'skipped') this.withAgent.add(test);
  }

  /** An attachment that cannot be used costs a warning, and not the whole report. */
  #read<T>(
    from: { test: TestCase; result: TestResult },
    name: string,
    use: (body: Buffer, at: number, attachment: Attachment) => T,
  ): T[] {
    return from.result.attachments
      .filter((attachment) => attachment.name === name)
      .flatMap((attachment, at) => {
        const { body, path } = attachment;
        try {
          return [use(body ?? (path ? readFileSync(path) : Buffer.alloc(0)), at, attachment)];
        } catch (error) {
          this.warn(`The ${name} of ${quote(titleOf(from.test))} is left out. ${messageOf(error)}`);
          return [];
        }
      });
  }
}
