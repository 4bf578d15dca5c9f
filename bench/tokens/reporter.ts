import type { Reporter, TestCase, TestError, TestResult } from '@playwright/test/reporter';

/** Prints any errors and then what the benchmark wrote, so that its figures are the last line. */
export default class FiguresLast implements Reporter {
  onError({ message }: TestError): void {
    console.error(message);
  }

  onTestEnd(_: TestCase, { errors, stdout }: TestResult): void {
    for (const error of errors) this.onError(error);
    process.stdout.write(stdout.join(''));
  }
}
