// Replays the example with no key, and says where its reports are. Arguments, such as --headed, go to Playwright.
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { ROOT, run, runPackage } from './commands.js';
import { replayEnvironment } from './example.js';

const GENERATE = ['generate', 'allure-results', '--clean', '--output', 'allure-report'];

/** Allure's launcher prefers JAVA_HOME too. macOS has a `java` that only says that there is none, so it is run. */
function hasJava() {
  const { JAVA_HOME } = process.env;
  return run(JAVA_HOME ? path.join(JAVA_HOME, 'bin', 'java') : 'java', ['-version'], { stdio: 'ignore' });
}

/** Generates the report, and returns what to tell the user of it. */
function allureReport() {
  if (!hasJava()) return 'not generated, because Allure needs Java. Install that, and run the demo again.';
  // Without the variable, the report loads Google Tag Manager.
  if (!runPackage('allure-commandline', GENERATE, { env: { ALLURE_NO_ANALYTICS: 'true' } }))
    return 'not generated, because Allure failed, as it says above.';
  return `${path.join(ROOT, 'allure-report')}\n  npx allure open allure-report`;
}

// Allure adds to the results that it finds, and an old report must not pass for this run's.
for (const folder of ['agent-report', 'allure-results', 'allure-report', 'playwright-report'])
  rmSync(path.join(ROOT, folder), { recursive: true, force: true });

const passed = runPackage('@playwright/test', ['test', ...process.argv.slice(2)], { env: await replayEnvironment() });
process.exitCode = passed ? 0 : 1;

const overview = path.join(ROOT, 'agent-report', 'index.html');
if (existsSync(overview)) console.log(`\nOverview, with a player for each test: ${overview}`);

const htmlReport = path.join(ROOT, 'playwright-report', 'index.html');
if (existsSync(htmlReport)) {
  const allure = allureReport();
  console.log(`\nPlaywright report: ${htmlReport}\n  npx playwright show-report\n\nAllure report: ${allure}`);
}
