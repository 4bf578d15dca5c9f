import { secretCases } from '../agent/secret-cases.js';
import { PLATFORMS, test } from './goals.js';

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });
    secretCases(test);
  });
}
