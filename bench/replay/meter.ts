import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Cost, TripKind } from './sample.js';

/** Node's fetch and WebdriverIO's client both announce every request here. A proxy would tax the side that sends more. */
const REQUESTS = 'undici:request:create';

/** By the URL and body of a request. The first match counts. */
const SIGNS: [RegExp, TripKind][] = [
  [/Page\.captureScreenshot/, 'picture'],
  [/readInPage/, 'look'],
  [/\/window\/handles/, 'tabs'],
  [/Input\.dispatchTouchEvent/, 'scroll'],
  [/Input\.(insertText|dispatchKeyEvent)|(approach|select)InPage/, 'typing'],
  [/\/actions/, 'touch or key'],
];

function kindOf(...[url, init]: Parameters<typeof fetch>): TripKind {
  const request = [url, init?.body].filter((part) => typeof part === 'string').join(' ');
  return SIGNS.find(([sign]) => sign.test(request))?.[1] ?? 'other';
}

/** Adds up time and round trips while it runs. */
export class Meter {
  readonly cost: Cost = { milliseconds: 0, trips: 0, kinds: {} };
  readonly #fetch = globalThis.fetch;
  readonly #count = () => this.cost.trips++;
  #since = 0;

  async measure(work: () => Promise<unknown>): Promise<void> {
    this.#start();
    await work().finally(() => this.#stop());
  }

  /** Leaves a part of what is being measured out. */
  async skip(work: () => Promise<unknown>): Promise<void> {
    this.#stop();
    await work().finally(() => this.#start());
  }

  #start(): void {
    const { kinds } = this.cost;
    const send = this.#fetch;
    subscribe(REQUESTS, this.#count);
    // The channel does not show a request's body, which tells one DevTools command from another.
    globalThis.fetch = (...request) => {
      const kind = kindOf(...request);
      kinds[kind] = (kinds[kind] ?? 0) + 1;
      return send(...request);
    };
    this.#since = performance.now();
  }

  #stop(): void {
    this.cost.milliseconds += performance.now() - this.#since;
    globalThis.fetch = this.#fetch;
    unsubscribe(REQUESTS, this.#count);
  }
}
