// Everything that has to pass before a change lands.
import { lintWorkflows } from './actionlint.js';
import { tryForHeadlessShell } from './chrome.js';
import { run, runPackage } from './commands.js';
import { replayEnvironment } from './example.js';
import { check, runStages, suite } from './stages.js';

tryForHeadlessShell();
runStages({
  format: check(() => runPackage('oxfmt', ['--check'])),
  lint: check(() => runPackage('oxlint', ['--type-aware', '--deny-warnings'])),
  types: check(() => runPackage('typescript', ['-p', '.'])),
  imports: check(() => run(process.execPath, ['scripts/check-imports.js'])),
  docs: check(() => run(process.execPath, ['scripts/check-docs.js'])),
  package: check(() => runPackage('publint', ['--strict'])),
  workflows: check(() => lintWorkflows(['.github/workflows', 'templates/ci'])),
  tests: suite(['--config', 'tests']),
  example: suite(['--workers=2'], await replayEnvironment()),
  phones: suite(['--config', 'tests/example'], await replayEnvironment()),
  mutations: check(() => run(process.execPath, ['bench/mutations/run.js', '--quick'])),
  faults: check(() => run(process.execPath, ['bench/faults/run.js', '--quick'])),
});
