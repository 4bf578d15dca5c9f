import { test, type TestInfo } from '@playwright/test';
import { AgentError } from '../core/errors.js';
import {
  RECORD_VERSION,
  type Entry,
  type GoalRecord,
  type Listener,
  type Picture,
  type RunRecord,
} from '../core/record.js';
import type { PictureMode } from '../core/settings.js';
import { printable } from '../core/text.js';
import { render } from '../drive/picture.js';
import type { CallSite } from './call-site.js';

const VERBS = { run: '', read: 'Read: ', see: 'See: ' };

/** Tells Playwright's reporters what one test's agent did: steps, attachments and annotations. */
export class TestReport {
  readonly #testInfo: TestInfo;
  readonly #mode: PictureMode;
  /** Pictures that are attached only if the test fails. */
  readonly #held: (() => Promise<void>)[] = [];
  #entries = 0;

  constructor(testInfo: TestInfo, pictures: PictureMode) {
    this.#testInfo = testInfo;
    this.#mode = pictures;
  }

  /** Follows one call of the spec. Every step points at its line. */
  listenerFor(site: CallSite, verb?: string): Listener {
    return {
      wantsPictures: this.#mode !== 'off',
      goal: (goal, work) =>
        step(site, (verb ?? VERBS[goal.kind]) + goal.goal, () => work().finally(() => this.#announce(goal))),
      attach: (name, body) => this.#add(name, { body, contentType: 'text/plain' }),
      entry: (entry, work) =>
        step(site, entry.title, async () => {
          const number = String(++this.#entries).padStart(2, '0');
          let drawing: Promise<Buffer> | undefined;
          const show = (picture: Picture) => {
            // Drawn while the device is busy with the action.
            drawing = render(picture, entry.marks).catch(() => Buffer.alloc(0));
          };
          try {
            return await work(show);
          } finally {
            // A step's title is fixed before it misses, so its heal is a step within it.
            for (const heal of entry.heals ?? []) await step(site, `Healed: ${heal}`, async () => {});
            await this.#attach(entry, number, await drawing);
          }
        }),
    };
  }

  async finish(record: Omit<RunRecord, 'version'>, diffs: { name: string; diff: string }[]): Promise<void> {
    const testInfo = this.#testInfo;
    if (testInfo.status !== testInfo.expectedStatus) for (const attach of this.#held) await attach();
    for (const { name, diff } of diffs) await this.#add(`${name}.diff`, { body: diff, contentType: 'text/plain' });
    const body = JSON.stringify({ version: RECORD_VERSION, ...record }, null, 2);
    await this.#add('agent-run.json', { body, contentType: 'application/json' });
  }

  /** `testInfo.attach` inside a step nests in both reports. `step.attach` does not nest in Allure. */
  async #add(name: string, { body = '', contentType }: { body?: string | Buffer; contentType: string }): Promise<void> {
    const testInfo = this.#testInfo;
    // It makes the test's folder even for a body, which needs none, and so fails on a read-only disk.
    await testInfo
      .attach(name, { body, contentType })
      .catch(() => testInfo.attachments.push({ name, contentType, body: Buffer.from(body) }));
  }

  async #attach(entry: Entry, number: string, jpeg: Buffer | undefined): Promise<void> {
    if (entry.thought) await this.#add(`${number} thought`, { body: entry.thought, contentType: 'text/plain' });
    const attachPicture = async () => {
      entry.picture = `${number} screenshot.jpg`;
      await this.#add(entry.picture, { body: jpeg, contentType: 'image/jpeg' });
    };
    if (jpeg?.length && this.#mode === 'on') await attachPicture();
    else if (jpeg?.length) this.#held.push(attachPicture);
  }

  #announce({ goal, heals, notes }: GoalRecord): void {
    const lines = [
      ...heals.map((text) => ({ type: 'healed', text })),
      ...notes.map((text) => ({ type: 'note', text })),
    ];
    for (const { type, text } of lines) {
      this.#testInfo.annotations.push({ type, description: `${goal}: ${text}` });
      process.stdout.write(`${printable(`${type === 'healed' ? 'Healed' : 'Note on'} "${goal}": ${text}`)}\n`);
    }
  }
}

export function step<T>(site: CallSite, title: string, work: () => Promise<T>): Promise<T> {
  const blamed = () =>
    work().catch((error: unknown) => {
      if (error instanceof AgentError) site.blame(error);
      throw error;
    });
  return test.step(printable(title), blamed, { location: site.location });
}
