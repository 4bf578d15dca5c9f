import { createRequire } from 'node:module';
import { ConfigError, messageOf } from '../../core/errors.js';

export type Expect = (subject: unknown, ...rest: unknown[]) => object;

/** WebdriverIO's `expect`, in the copy that the user's file would get. It has to be there at once, so is required. */
export function loadExpect(file: string): Expect {
  try {
    // It is a peer of @wdio/globals, and so may not be in reach of the file itself.
    const beside = createRequire(createRequire(file).resolve('@wdio/globals'));
    return (beside('expect-webdriverio') as { expect: Expect }).expect;
  } catch (error) {
    throw new ConfigError(
      'The expect of @wdio/globals needs the package expect-webdriverio, which did not load. Install it with ' +
        `\`npm install -D expect-webdriverio\`, or use Playwright's expect.\n\n${messageOf(error).split('\n')[0]}`,
    );
  }
}
