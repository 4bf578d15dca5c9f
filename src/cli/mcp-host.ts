import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Host, Reached } from '../live/mcp/tool.js';
import { findConfig } from './config-file.js';
import { findLive } from './find-live.js';
import { startLive, type LiveOptions, type LiveProcess } from './live-process.js';
import { warn } from './terminal.js';

/** Joins the project's live server, or starts one that lasts until the signal aborts. One that it joined is left running. */
export class ProjectHost implements Host {
  readonly #options: LiveOptions;
  #own: LiveProcess | undefined;

  constructor(options: LiveOptions) {
    this.#options = options;
  }

  async reach(): Promise<Reached> {
    const { config, project } = this.#options;
    const dir = path.dirname(realpathSync(findConfig(config)));
    const { origin, token } = this.#own ?? (await findLive(dir, project)) ?? (await this.#start());
    return { origin, token, dir };
  }

  async #start(): Promise<LiveProcess> {
    const live = (this.#own = await startLive(this.#options));
    warn(`Live mode is at ${live.url}`);
    void live.ended.then((fault) => {
      this.#own = undefined;
      if (fault) warn(fault);
    });
    return live;
  }
}
