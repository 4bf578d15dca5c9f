import { DeviceError } from '../../core/errors.js';
import type { Session } from '../appium/session.js';

interface Evaluation<T> {
  result: { value: T };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

type Helper = (...args: never[]) => unknown;

/** Chrome's DevTools, for the tab in front, through the Appium session. */
export class Chrome {
  readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  /** Resolves to null when a dialog opens before the answer comes. */
  send<T = unknown>(cmd: string, params: object = {}, timeout?: number): Promise<T | null> {
    return this.session.post('/goog/cdp/execute', { cmd, params }, timeout);
  }

  /** Resolves to undefined when a dialog opens before the answer comes. */
  async evaluate<T>(expression: string, timeout?: number): Promise<T | undefined> {
    const params = { expression, awaitPromise: true, returnByValue: true };
    const answer = await this.send<Evaluation<T>>('Runtime.evaluate', params, timeout);
    const failure = answer?.exceptionDetails;
    if (!failure) return answer?.result.value;
    throw new DeviceError(`A script failed in the page: ${failure.exception?.description ?? failure.text}`);
  }

  /**
   * Runs a function in the page. It travels as text, so it can use only the `helpers`. They have to be functions of its own
   * module, because the build renames what is imported.
   */
  call<A extends unknown[], T>(
    script: (...args: A) => T,
    args: A,
    helpers: Helper[] = [],
  ): Promise<Awaited<T> | undefined> {
    return this.evaluate(
      `(() => { ${helpers.join('\n')}; return (${script.toString()})(...${JSON.stringify(args)}); })()`,
    );
  }
}
