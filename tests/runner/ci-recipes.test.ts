import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { alreadySo, done, reworded } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { init, install, jobsIn, runStep, stepOf } from './init.js';
import { expect } from './project.js';
import { hasJava } from './report-data.js';

const scripts = {
  'Check that the app has opened and shows its first screen': {
    decision: () => done(),
    verdict: (screen) => alreadySo(screen.cite('heading')),
  },
  'Add one': { ...addOne, target: reworded('button "Plus"') },
};

test("the recipes' own commands fail on a change, heal it, and merge shards", async ({ createProject, appium }) => {
  test.slow();
  const project = await createProject({
    html: COUNTER,
    scripts,
    files: { 'mobile-tests/add.spec.ts': `${IMPORTS} test('adds', ({ agent }) => agent.run('Add one'));` },
  });
  install(project, 'module');
  const git = (...args: string[]) => execFileSync('git', args, { cwd: project.dir, encoding: 'utf8' });
  const recipe = (name: string) => jobsIn(project.read(`.github/workflows/mobile-${name}.yml`));
  const passes = async (...args: Parameters<typeof runStep>) => {
    const { exitCode, output } = await runStep(...args);
    expect(exitCode, output).toBe(0);
  };

  await test.step('init, and record', async () => {
    await init(project.dir, '--app', project.site.url, '--allure', '--ci', 'replay', 'heal', 'shards');
    const quick = `use: { appium: '${appium}', actionTimeout: 1000,`;
    project.write({ 'playwright.config.ts': project.read('playwright.config.ts').replace('use: {', quick) });
    const { exitCode, output } = await project.run({ args: ['--add-reporter=json'] });
    expect(exitCode, output).toBe(0);
    rmSync(project.path('.git'), { recursive: true });
    git('init', '--quiet');
    git('add', '.');
    expect(git('ls-files')).not.toMatch(/-report\/|-results\/|node_modules/);
  });

  project.site.html = COUNTER.replace('>Add<', '>Plus<');
  await test.step('a pull request fails on a reworded button', async () => {
    const { exitCode, output } = await runStep(project, stepOf(recipe('replay'), 'tests'));
    expect(output).toMatch(/1 failed[^]*1 passed/);
    expect(exitCode).toBe(1);
  });

  await test.step('the night offers the healed flow, and nothing else', async () => {
    const heal = recipe('heal');
    const secrets = { 'secrets.OPENAI_API_KEY': 'scripted-key', 'vars.OPENAI_BASE_URL': project.model.url };
    await passes(project, stepOf(heal, 'tests'), secrets);
    await passes(project, stepOf(heal, 'accept'));
    const offer = heal.test.steps.find(({ uses }) => uses?.includes('create-pull-request'));
    expect(git('add', '--verbose', '--', offer!.with!['add-paths'])).toMatch(
      /^add 'mobile-tests\/flows\/web\/add-one-\w+\.yaml'\n$/,
    );
  });

  await test.step('shards replay it with no key, and their reports are merged', async () => {
    const shards = recipe('shards');
    for (const folder of ['agent-report', 'playwright-report', 'allure-results'])
      rmSync(project.path(folder), { recursive: true });
    for (const shard of ['1', '2']) {
      await passes(project, stepOf(shards, 'tests'), { 'matrix.shard': shard, 'strategy.job-total': '2' });
      cpSync(project.path('blob-report'), project.path('artifacts'), { recursive: true });
    }
    cpSync(project.path('artifacts'), project.path('blob-report'), { recursive: true });
    await passes(project, stepOf(shards, 'merge'));
    const verdict = (result: string) => runStep(project, stepOf(shards, 'verdict'), { 'needs.test.result': result });
    expect([await verdict('success'), await verdict('failure')]).toMatchObject([{ exitCode: 0 }, { exitCode: 1 }]);

    expect(project.read('agent-report/summary.md')).toMatch(/2 passed[^]*2 replayed/);
    expect(project.list('playwright-report')).toContain('playwright-report/index.html');
    expect(project.list('allure-results').filter((file) => file.endsWith('-result.json'))).toHaveLength(2);
    if (!hasJava()) return;
    await passes(project, stepOf(shards, 'allure'));
    expect(JSON.parse(project.read('allure-report/widgets/summary.json')).statistic).toMatchObject({
      passed: 2,
      total: 2,
    });
  });
});
