import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSpec, JSONReportSuite, JSONReportTestResult } from '@playwright/test/reporter';
import type { RunRecord } from 'playwright-mobile-agent';
import type { ReceivedRequest } from '../doubles/model-server.js';

/** How one inner test ended, at its last try. */
export interface Outcome extends Omit<JSONReportTestResult, 'attachments'> {
  title: string;
  /** The line of its `test(`. */
  line: number;
  /** Its errors as the terminal shows them, with the quoted source and without colours. */
  message: string;
  attachments: { name: string; contentType: string; body: Buffer }[];
  /** Its `agent-run.json`. */
  record: RunRecord | undefined;
}

/** What one `playwright test` left. */
export class Run {
  readonly exitCode: number | null;
  /** Standard output and error together, without colours. */
  readonly output: string;
  readonly report: JSONReport;
  /** What the model was asked during this run. */
  readonly requests: ReceivedRequest[];
  readonly tests: Outcome[];

  constructor({ exitCode, output, report, requests }: Pick<Run, 'exitCode' | 'output' | 'report' | 'requests'>) {
    this.exitCode = exitCode;
    this.output = stripVTControlCharacters(output);
    this.report = report;
    this.requests = requests;
    this.tests = report.suites.flatMap(specsOf).flatMap(outcomesOf);
  }

  test(title: string): Outcome {
    const found = this.tests.find((outcome) => outcome.title === title);
    if (!found) throw new Error(`No test "${title}" ran:\n${this.output}`);
    return found;
  }
}

function specsOf({ specs, suites = [] }: JSONReportSuite): JSONReportSpec[] {
  return [...specs, ...suites.flatMap(specsOf)];
}

function outcomesOf({ title, line, tests }: JSONReportSpec): Outcome[] {
  return tests
    .flatMap(({ results }) => results.slice(-1))
    .map((result) => {
      const attachments = result.attachments.map(({ name, contentType, path, body = '' }) => ({
        name,
        contentType,
        body: path ? readFileSync(path) : Buffer.from(body, 'base64'),
      }));
      const record = attachments.find(({ name }) => name === 'agent-run.json')?.body.toString();
      const message = stripVTControlCharacters(result.errors.map((error) => error.message).join('\n\n'));
      return { ...result, title, line, message, attachments, record: record && JSON.parse(record) };
    });
}
