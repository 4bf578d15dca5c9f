import { readFileSync } from 'node:fs';
import type { FullConfig, FullProject, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { count, quote } from '../../core/text.js';
import { noProject } from '../../fixtures/live/config.js';
import { shownPath } from '../../flows/store/names.js';
import { isPlain } from '../flows/last-run.js';
import type { DoctorOptions, Message } from './examine.js';
import { caught, censored, failure, note, ok, warning, type Findings } from './finding.js';
import { loadFault } from './load-fault.js';
import { checkProject } from './project.js';
import { webServersOf } from './web-servers.js';

/** Checks the projects that `playwright test --list` has loaded, and sends the findings to the command. */
export default class DoctorReporter implements Reporter {
  readonly #options = JSON.parse(process.env.AGENT_DOCTOR ?? '{}') as DoctorOptions;
  readonly #errors: TestError[] = [];
  #loaded: { config: FullConfig; root: Suite } | undefined;

  onBegin(config: FullConfig, root: Suite): void {
    this.#loaded = { config, root };
  }

  onError(error: TestError): void {
    this.#errors.push(error);
  }

  async onEnd(): Promise<void> {
    if (!this.#loaded) return;
    const { config, root } = this.#loaded;
    for await (const finding of caught('Config', this.#check(config, root))) await send(censored(finding));
    await send('done');
  }

  async *#check(config: FullConfig, root: Suite): Findings {
    const { project: asked, modelCall } = this.#options;
    const chosen = config.projects.filter(({ name }) => name.toLowerCase() === (asked ?? name).toLowerCase());
    const names = config.projects.map(({ name }) => name);
    if (asked !== undefined && !chosen.length) throw noProject(asked, names);
    yield ok('Config', shownPath(config.configFile ?? ''));
    yield* this.#checkSpecs(root);

    const withAgent = chosen.filter((project) => usesAgent(project, root));
    // Before the first spec is written, any project may be the one that is meant.
    const projects = withAgent.length ? withAgent : chosen;
    const others = chosen.filter((project) => !projects.includes(project)).map(({ name }) => quote(name));
    if (others.length) yield note('Projects', `Left out, since no spec of theirs uses the agent: ${others.join(', ')}`);
    const webServers = await webServersOf(config);
    for (const project of projects) yield* checkProject({ config, project }, { webServers, modelCall });
  }

  async *#checkSpecs(root: Suite): Findings {
    for (const { message, value, location } of this.#errors) {
      const what = location ? `${shownPath(location.file)}:${location.line}` : 'the specs';
      yield failure('Specs', loadFault(what, message ?? value ?? ''));
    }
    if (this.#errors.length) return;
    const { length } = root.allTests();
    yield length
      ? ok('Specs', count(length, 'test'))
      : warning('Specs', "There is no test yet. Write a file such as first.spec.ts in the config's testDir.");
  }
}

function usesAgent({ name }: FullProject, root: Suite): boolean {
  const tests = root.suites.filter(({ title }) => title === name).flatMap((suite) => suite.allTests());
  const files = new Set(tests.map(({ location }) => location.file));
  return [...files].some((file) => !isPlain(readFileSync(file, 'utf8')));
}

/** Waits until it has gone, so that a cost is announced before it is incurred. */
function send(message: Message): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}
