import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FullConfig, FullProject, Reporter, Suite as Root, TestError } from '@playwright/test/reporter';
import type { AgentOptions } from '../fixtures/options.js';
import { packOptions } from './carried.js';
import { ANSWER_FD, type Project, type Suite } from './suite.js';

/** Writes down, for the command line, what `playwright test --list` found. The JSON reporter leaves out `use`. */
export default class SuiteReporter implements Reporter {
  readonly #errors: string[] = [];
  #found: Omit<Suite, 'errors'> | undefined;

  onBegin(config: FullConfig, root: Root): void {
    const dir = config.configFile ? path.dirname(config.configFile) : process.cwd();
    this.#found = { dir, projects: config.projects.map((project) => describe(project, dir, root)) };
  }

  onError({ message, value }: TestError): void {
    this.#errors.push(message ?? value ?? 'Unknown error');
  }

  onEnd(): void {
    if (this.#found) writeFileSync(ANSWER_FD, JSON.stringify({ ...this.#found, errors: this.#errors }));
  }
}

function describe({ name, testDir, outputDir, use }: FullProject, dir: string, root: Root): Project {
  const { platform = 'web', flowsDir = path.join(testDir, 'flows') } = use as Partial<AgentOptions>;
  const { appium, capabilities, devicePool, deviceName, mask } = use as Partial<AgentOptions>;
  const device = packOptions({ appium, capabilities, devicePool, deviceName });
  const tests = root.suites
    .filter(({ title }) => title === name)
    .flatMap((suite) => suite.allTests())
    .map((test) => ({
      id: test.id,
      title: test.titlePath().filter(Boolean).join(' › '),
      file: test.location.file,
      isSkipped: test.expectedStatus === 'skipped',
    }));
  return {
    name,
    platform,
    device,
    mask: packOptions({ mask }),
    flowsDir: path.resolve(dir, flowsDir),
    outputDir,
    tests,
  };
}
