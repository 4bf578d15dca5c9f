// What a TypeScript block in the docs may use without importing or defining it. scripts/check-docs.js compiles them with it.
import type * as playwright from '@playwright/test';
import type * as api from 'playwright-mobile-agent';
import type * as zod from 'zod';

declare global {
  // Imports.
  const test: typeof api.test;
  const expect: typeof api.expect;
  const secret: typeof api.secret;
  const defineConfig: typeof playwright.defineConfig;
  const z: typeof zod.z;
  type AgentOptions = api.AgentOptions;

  // Fixtures.
  const agent: api.Agent;
  const device: api.Device;

  // The reader's own code.
  const Cart: zod.ZodObject<{ total: zod.ZodNumber }>;
  const backend: { balanceOf(code: unknown): Promise<number> };
  const inbox: { lastCode(email: string, signal: AbortSignal): Promise<string> };
  const signInPage: { signIn(email: string, password: string): Promise<void> };
}
