import { ConfigError } from '../core/errors.js';

/** Makes something, or reports the problem where it is the author's mistake. Any other error is thrown. */
export function attempt<Made>(make: () => Made, report: (problem: string) => void): Made | undefined {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    report(error.message);
    return undefined;
  }
}
