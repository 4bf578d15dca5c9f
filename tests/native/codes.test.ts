import { codeCases } from '../agent/code-cases.js';
import { PLATFORMS, test } from './goals.js';

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });
    codeCases(test);
  });
}
