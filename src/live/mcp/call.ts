import type { ServerContext } from '@modelcontextprotocol/server';

/** In seconds. Most clients give up on a call after 60. */
export const LONGEST_WAIT = 50;

/** One call of a tool: the time that it has left, and its line to the client. */
export class Call {
  readonly #request: ServerContext['mcpReq'];
  readonly #began = performance.now();
  #reports = 0;
  #lastReport = '';

  constructor({ mcpReq }: ServerContext) {
    this.#request = mcpReq;
  }

  get isCancelled(): boolean {
    return this.#request.signal.aborted;
  }

  /** Of so many, counted from the start of the call. */
  secondsLeft(seconds = LONGEST_WAIT): number {
    return Math.max(0, seconds - (performance.now() - this.#began) / 1000);
  }

  /** A progress notification, if the client asked for them and this is news. */
  async report(message: string): Promise<void> {
    const progressToken = this.#request._meta?.progressToken;
    if (progressToken === undefined || message === this.#lastReport || this.isCancelled) return;
    this.#lastReport = message;
    await this.#request.notify({
      method: 'notifications/progress',
      params: { progressToken, progress: ++this.#reports, message },
    });
  }
}
