import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { TestInfo } from '@playwright/test';
import { ATTACHED } from '../core/record.js';
import type { Secrets } from '../core/secrets.js';
import type { Outcome } from '../player/data.js';
import type { PlayerInput } from '../player/index.js';
import { acceptCommandFor } from './accept-command.js';
import { maskFailure } from './test-errors.js';

/** The players of each test whose own fixtures are up, or `'ended'` once they are gone. */
const playersOf = new WeakMap<TestInfo, PlayerFile[] | 'ended'>();

/** Spans all fixtures of a test. One that outlasts the agent can still fail the test, and its player must say so. */
export async function keepPlayersTrue(testInfo: TestInfo, run: () => Promise<void>): Promise<void> {
  const players: PlayerFile[] = [];
  playersOf.set(testInfo, players);
  await run();
  playersOf.set(testInfo, 'ended');
  for (const player of players) await player.revise();
}

/** The player of one agent. An agent in `beforeAll` or `afterAll` has the `testInfo` of the test beside it. */
export class PlayerFile {
  readonly #testInfo: TestInfo;
  readonly #secrets: Secrets;
  readonly #hook: 'beforeAll' | 'afterAll' | undefined;
  /** How many of the test's errors are from before its hook, and so none of the hook's. */
  readonly #earlierErrors: number;
  #written: { path: string; input: PlayerInput } | undefined;

  constructor(testInfo: TestInfo, secrets: Secrets) {
    this.#testInfo = testInfo;
    this.#secrets = secrets;
    const players = playersOf.get(testInfo);
    if (Array.isArray(players)) players.push(this);
    else this.#hook = players || testInfo.status !== 'passed' ? 'afterAll' : 'beforeAll';
    this.#earlierErrors = this.#hook ? testInfo.errors.length : 0;
  }

  /** As a file, whose path Playwright prints under a failure. Of a body it would print the start. */
  async attach(run: Pick<PlayerInput, 'record' | 'pictures'>): Promise<void> {
    const { titlePath, retry, attachments, config, project } = this.#testInfo;
    const title = this.#secrets.mask(titlePath.slice(1).join(' › ')) + (this.#hook ? ` (${this.#hook})` : '');
    const acceptCommand = run.record.healedFlows?.length ? acceptCommandFor(config, project.outputDir) : undefined;
    const input = { ...run, title, outcome: this.#outcome, retry, acceptCommand };
    const [name, contentType, html] = [ATTACHED.player, 'text/html', await pageOf(input)];
    try {
      let path = this.#testInfo.outputPath(name);
      for (let count = 2; existsSync(path); count++) path = this.#testInfo.outputPath(`${count}-${name}`);
      await writeFile(path, html);
      this.#written = { path, input };
      attachments.push({ name, contentType, path });
    } catch {
      attachments.push({ name, contentType, body: Buffer.from(html) });
    }
  }

  async revise(): Promise<void> {
    const [written, outcome] = [this.#written, this.#outcome];
    if (!written || isDeepStrictEqual(written.input.outcome, outcome)) return;
    // A disk that has filled must not add an error to the one that the test has.
    await writeFile(written.path, await pageOf({ ...written.input, outcome })).catch(() => {});
  }

  get #outcome(): Outcome {
    const { status = 'passed', expectedStatus, errors } = this.#testInfo;
    const [error, ...laterErrors] = errors
      .slice(this.#earlierErrors)
      .map(({ message, value }) => maskFailure(message ?? value ?? '', this.#secrets));
    if (!this.#hook) return { status, error, laterErrors, shouldFail: expectedStatus === 'failed' };
    return { status: error === undefined && status !== 'interrupted' ? 'passed' : status, error, laterErrors };
  }
}

async function pageOf(input: PlayerInput): Promise<string> {
  const { playerPage } = await import('../player/index.js');
  return playerPage(input);
}
