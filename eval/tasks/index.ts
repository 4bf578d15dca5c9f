import { judgedTests } from 'playwright-mobile-agent';
import { shopTasks } from './shop.js';

export const folder = new URL('.', import.meta.url);

/** The arguments of `test` for every task: those in this folder's YAML, and those in TypeScript. */
export const taskTests = [...judgedTests(folder), ...judgedTests(shopTasks)];
