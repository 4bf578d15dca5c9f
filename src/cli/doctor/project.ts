import path from 'node:path';
import type { FullProject } from '@playwright/test/reporter';
import { quote } from '../../core/text.js';
import { optionFixtures, type AgentOptions } from '../../fixtures/options.js';
import { resolveSettings, type Inherited, type Settings, type TestFacts } from '../../fixtures/settings.js';
import { checkApp } from './app.js';
import { checkDevice } from './device.js';
import { caught, heading, warning, type Findings } from './finding.js';
import { checkFlows, flowsOf } from './flows.js';
import { checkModels } from './model.js';
import type { WebServer } from './web-servers.js';

interface Subject {
  config: TestFacts['config'];
  project: TestFacts['project'] & Pick<FullProject, 'name' | 'use'>;
}

interface Terms {
  webServers: WebServer[];
  modelCall: boolean;
}

export async function* checkProject(subject: Subject, terms: Terms): Findings {
  const { name, use } = subject.project;
  const { platform = 'web' } = use as Partial<AgentOptions>;
  yield heading(`${name ? `The project ${quote(name)}` : 'The project'}, on ${platform}`);
  yield* caught('Options', checkSubject(subject, terms));
}

/** What can be told of a folder that has no config yet. */
export async function* checkDefaults(folder: string): Findings {
  yield heading('With the default options, on web');
  const config = { configFile: path.join(folder, 'playwright.config.ts'), updateSnapshots: 'none' } as const;
  yield* caught(
    'Options',
    checkMachine({ config, project: { name: '', use: {}, testDir: folder, outputDir: folder } }),
  );
}

async function* checkMachine(subject: Subject): Findings {
  const settings = settingsOf(subject);
  yield* checkDevice(settings, []);
  yield* checkModels(settings, { hasFlows: false, modelCall: false });
}

async function* checkSubject(subject: Subject, { webServers, modelCall }: Terms): Findings {
  const computed = computedOption(subject);
  if (computed) {
    const fix = 'Give it as a value to have the project checked.';
    return yield warning('Options', `The option ${computed} is a fixture, which only a test can run. ${fix}`);
  }
  const settings = settingsOf(subject);
  const phones = yield* checkDevice(settings, webServers);
  yield* caught('App', checkApp(settings, phones, webServers));
  const flows = await flowsOf(settings.flows);
  yield* caught('Flows', checkFlows(settings.flows, flows));
  yield* checkModels(settings, { hasFlows: flows.recorded > 0, modelCall });
}

function computedOption({ project }: Subject): string | undefined {
  const use: Record<string, unknown> = project.use;
  return ['baseURL', ...Object.keys(optionFixtures)].find((name) => typeof [use[name]].flat()[0] === 'function');
}

/** As a test with no tags and no `test.use` gets them. */
function settingsOf({ config, project }: Subject): Settings {
  const defaults = Object.entries(optionFixtures).map(([name, fixture]) => [name, (fixture as unknown[])[0]]);
  const given = Object.entries(project.use).filter(([, value]) => value !== undefined);
  const use = {
    // Playwright sets this for a webServer that has a port.
    baseURL: process.env.PLAYWRIGHT_TEST_BASE_URL,
    headless: project.use.launchOptions?.headless ?? true,
    ...Object.fromEntries([...defaults, ...given]),
  } as AgentOptions & Inherited;
  return resolveSettings(use, use, { config, project, tags: [], testId: `doctor ${project.name}`, retry: 0 });
}
