import type {
  FullConfig,
  FullResult,
  Reporter,
  Suite,
  TestCase,
  TestResult,
  TestStep,
} from '@playwright/test/reporter';
import { shownPath } from '../../flows/store/names.js';
import { Collector } from './collector.js';
import { FILES, ReportFolder } from './folder.js';
import { addToJobSummary } from './job-summary.js';
import { markdownOf } from './markdown.js';
import { settingsOf, type ReporterOptions, type ReporterSettings } from './options.js';
import { overviewOf } from './overview.js';
import { Progress } from './progress.js';
import { screenOf } from './screen.js';
import { summarize, trajectoriesIn } from './summarize.js';
import type { RunSummary } from './summary.js';
import { terminalOf } from './terminal.js';

/** Sums up what the agents of a run did and spent: in the terminal, as JSON, as Markdown and as an HTML overview. */
export class AgentReporter implements Reporter {
  readonly #settings: ReporterSettings;
  readonly #folder: ReportFolder;
  readonly #collector: Collector;
  #config: FullConfig | undefined;
  #suite: Suite | undefined;
  #progress: Progress | undefined;

  constructor(options: ReporterOptions = {}) {
    this.#settings = settingsOf(options);
    this.#folder = new ReportFolder(this.#settings.outputFolder, (warning) => this.#collector.warn(warning));
    this.#collector = new Collector((key, html) => this.#folder.keepPlayer(key, html));
  }

  /** So that Playwright adds a reporter of its own, which prints the failures, where this is the only one. */
  printsToStdio(): boolean {
    return false;
  }

  /** Starts to show progress, if the option `progress` asks for it. */
  onBegin(config: FullConfig, suite?: Suite): void {
    const { progress, isMerge } = this.#settings;
    this.#config = config;
    this.#suite = suite;
    if (progress && !isMerge) this.#progress = new Progress(screenOf(config, isMerge), progress, config);
  }

  /** Follows the goals that are running, to show their progress. */
  onStepBegin(test: TestCase, _result: TestResult, step: TestStep): void {
    this.#progress?.begin(test, step);
  }

  /** Stops showing the progress of a goal that has ended. */
  onStepEnd(_test: TestCase, _result: TestResult, step: TestStep): void {
    this.#progress?.end(step);
  }

  /** Gathers the test's records and players. The first to end removes the last run's report. */
  onTestEnd(test: TestCase, result: TestResult): void {
    this.#progress?.endTest(test);
    // Not before a test has run, so that `--list` leaves the last report alone.
    this.#folder.clear();
    this.#collector.add(test, result);
  }

  /** It prints here and not in `onExit`, where the HTML reporter may serve its report until Ctrl-C. */
  onEnd({ status }: FullResult): void {
    this.#progress?.stop();
    // A run can fail before any test, and the last run's passes must not stand for it.
    if (status !== 'passed') this.#folder.clear();
    const config = this.#config;
    if (!config || this.#collector.withAgent.size === 0) return;
    const { isMerge, maxRows } = this.#settings;
    const summary = summarize(this.#collector, { config, status, isMerge, planned: this.#suite?.allTests() });
    const lines = trajectoriesIn(this.#collector, config).map((trajectory) => `${JSON.stringify(trajectory)}\n`);
    if (lines.length) this.#folder.write(FILES.trajectories, lines.join(''));
    const overview = this.#write(summary);
    const screen = screenOf(config, isMerge);
    screen.stream.write(terminalOf({ ...summary, warnings: this.#collector.warnings }, { screen, maxRows, overview }));
  }

  /** Returns where the overview is, unless it could not be written. */
  #write(summary: RunSummary): string | undefined {
    const folder = this.#folder;
    const jobSummary = this.#settings.githubSummary && process.env.GITHUB_STEP_SUMMARY;
    const warning = jobSummary && addToJobSummary(jobSummary, summary);
    if (warning) this.#collector.warn(warning);
    folder.write(FILES.json, `${JSON.stringify(summary, null, 2)}\n`);
    folder.write(FILES.markdown, markdownOf(summary));
    return folder.write(FILES.overview, overviewOf(summary)) ? shownPath(folder.pathOf(FILES.overview)) : undefined;
  }
}
