import { workflowTests } from 'playwright-mobile-agent';
import { ada, test } from './shop.js';

const tasks = new URL('../tasks', import.meta.url);

for (const each of workflowTests(new URL('../workflows', import.meta.url), { tasks, vars: ada })) test(...each);
