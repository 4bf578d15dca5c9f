// The config and the first spec. Playwright compiles TypeScript itself, so they suit ESM and CommonJS alike.
import { stringOf } from '../../flows/export/syntax.js';
import type { Answers } from './answers.js';
import { DEFAULT_APPS } from './app.js';
import type { Folder } from './folder.js';

const TEST_DIR = 'mobile-tests';

export const SPEC = `import { test } from 'playwright-mobile-agent';

// A model works each goal out once. Commit the flows folder that it writes, and the goal replays with no model.
test('the app opens', async ({ agent }) => {
  await agent.run('Check that the app has opened and shows its first screen');

  // Now say what a user does, and put what varies in vars:
  // await agent.run('Search for {{words}}', { vars: { words: 'blue mug' } });
});
`;

/** Another config may look for specs everywhere, so one beside it gets an ending that Playwright passes over. */
export function specFile({ isBeside }: Folder): string {
  return `${TEST_DIR}/first.${isBeside ? 'mobile' : 'spec'}.ts`;
}

export function configSource(answers: Answers, { isBeside }: Folder): string {
  const { platform, app, model, allure } = answers;
  const lines = [
    "import { defineConfig } from '@playwright/test';",
    `import ${allure ? '{ allureOptions, type AgentOptions }' : 'type { AgentOptions }'} from 'playwright-mobile-agent';`,
    '',
    'export default defineConfig<AgentOptions>({',
    `  testDir: '${TEST_DIR}',`,
    isBeside && [
      '  // Name specs *.mobile.ts, and the other config will not take them for its own.',
      "  testMatch: '**/*.@(mobile|spec|test).?(c|m)[jt]s',",
    ],
    // Left to itself, Playwright puts its folders beside the nearest package.json, where the ignore rules may not reach.
    `  outputDir: 'test-results${isBeside ? '/mobile' : ''}',`,
    '  fullyParallel: true,',
    '  forbidOnly: !!process.env.CI,',
    `  timeout: ${platform === 'web' ? '60_000' : '180_000'},`,
    '  reporter: [',
    "    ['list'],",
    "    ['playwright-mobile-agent/reporter'],",
    "    ['html', { outputFolder: 'playwright-report', open: 'never' }],",
    allure && "    ['allure-playwright', allureOptions()],",
    '  ],',
    '  use: {',
    `    platform: '${platform}',`,
    platform === 'web' ? `    baseURL: ${stringOf(app)},` : [`    mobileApp: ${stringOf(app)},`, ...reset(answers)],
    model !== undefined && `    model: ${stringOf(model)},`,
    '  },',
    platform === 'web' && [
      '  // To start the app for each run, as CI must:',
      `  // webServer: { command: 'npm start', url: ${stringOf(app)}, reuseExistingServer: !process.env.CI },`,
    ],
    '});',
  ];
  return `${lines.flatMap((line) => (line === false ? [] : line)).join('\n')}\n`;
}

function reset({ platform, app }: Answers): string[] {
  const lines = (reason: string, mode: string) => [`    // ${reason}`, `    appReset: '${mode}',`];
  if (app === DEFAULT_APPS[platform])
    return lines("Settings is part of the system, so it is only restarted. For your own app, use 'clear'.", 'relaunch');
  if (/\.ipa$/i.test(app) && !/^[a-z]{2,}:/i.test(app))
    return lines("A real iPhone cannot clear an app's data, so each test installs it again.", 'reinstall');
  return lines("Each test starts by wiping the app's data, on any phone that is found. 'relaunch' keeps it.", 'clear');
}
