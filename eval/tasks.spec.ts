import { test } from 'playwright-mobile-agent';
import { start } from './state.js';
import { taskTests } from './tasks/index.js';

test.beforeEach(({ state }) => state.write(start));

for (const each of taskTests) test(...each);
