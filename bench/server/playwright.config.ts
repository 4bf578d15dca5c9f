import { defineConfig } from '@playwright/test';
import type { AgentOptions } from 'playwright-mobile-agent';

// The model is the one that OPENAI_BASE_URL, OPENAI_API_KEY and AGENT_MODEL name.
export default defineConfig<AgentOptions>({
  outputDir: '../../test-results/bench-server',
  timeout: 120_000,
  workers: 1,
  reporter: 'list',
  // A model on a CPU can take minutes over its first prompt.
  use: { flows: 'off', pictures: 'off', model: { timeout: 600_000 }, maxSteps: 4, tokenBudget: 40_000 },
});
