import type { TestInfo } from '@playwright/test';
import type { Listener, Picture, Sight } from '../core/listener.js';
import { ATTACHED, verbOf, type Entry, type GoalRecord, type RunRecord } from '../core/record.js';
import type { Secrets } from '../core/secrets.js';
import type { PictureMode } from '../core/settings.js';
import { printable } from '../core/text.js';
import { Album } from './album.js';
import { annotate } from './annotations.js';
import type { CallSite } from './call-site.js';
import { PlayerFile } from './player-file.js';
import { screenshotOf } from './print.js';
import { step } from './step.js';
import { GOAL_PARAMS } from './summary/goal-step.js';

function agentOf({ agent }: GoalRecord): string {
  return agent === undefined ? '' : `${agent}: `;
}

interface Print {
  picture: Picture;
  screenshot: Buffer;
}

/** Tells Playwright's reporters what one test's agent did: steps, attachments and annotations. */
export class TestReport {
  readonly #testInfo: TestInfo;
  readonly #mode: PictureMode;
  readonly #player: PlayerFile;
  readonly #album = new Album();
  /** Pictures that are attached only if the test fails. */
  readonly #held: (() => Promise<void>)[] = [];
  #entries = 0;

  constructor(testInfo: TestInfo, pictures: PictureMode, secrets: Secrets) {
    this.#testInfo = testInfo;
    this.#mode = pictures;
    this.#player = new PlayerFile(testInfo, secrets);
  }

  /** Follows one call of the spec. Every step points at its line. */
  listenerFor(site: CallSite): Listener {
    return {
      wantsPictures: this.#mode !== 'off',
      goal: (goal, work) => {
        const announced = () => work().finally(() => this.#announce(goal));
        // A scripted step's one entry has the same title. One that fails before it has an entry needs a step to fail in.
        if (goal.kind === 'step')
          return announced().catch((error: unknown) =>
            goal.steps.length ? Promise.reject(error) : step(site, goal.goal, () => Promise.reject(error)),
          );
        return step(site, { title: agentOf(goal) + verbOf(goal) + goal.goal, params: GOAL_PARAMS }, announced);
      },
      attach: (name, body) => this.#addText(name, body),
      entry: (entry, work) =>
        step(site, entry.title, async () => {
          const number = String(++this.#entries).padStart(2, '0');
          let drawing: Promise<Print | undefined> | undefined;
          const show = ({ picture }: Sight) => {
            // Drawn while the device is busy with the action.
            drawing =
              picture &&
              screenshotOf(picture, entry.marks).then(
                (screenshot) => ({ picture, screenshot }),
                () => undefined,
              );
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

  async finish(record: RunRecord, diffs: { name: string; diff: string }[]): Promise<void> {
    const testInfo = this.#testInfo;
    if (testInfo.status !== testInfo.expectedStatus) for (const attach of this.#held) await attach();
    for (const { name, diff } of diffs) await this.#addText(`${name}.diff`, diff);
    if (record.goals.length) await this.#player.attach({ record, pictures: await this.#album.copies() });
    await this.#add(ATTACHED.record, { body: JSON.stringify(record, null, 2), contentType: 'application/json' });
    annotate(testInfo, record);
  }

  /** `testInfo.attach` inside a step nests in both reports. `step.attach` does not nest in Allure. */
  async #add(name: string, { body = '', contentType }: { body?: string | Buffer; contentType: string }): Promise<void> {
    const testInfo = this.#testInfo;
    // It makes the test's folder even for a body, which needs none, and so fails on a read-only disk.
    await testInfo
      .attach(name, { body, contentType })
      .catch(() => testInfo.attachments.push({ name, contentType, body: Buffer.from(body) }));
  }

  /** Playwright prints a failed test's texts as they are, in the terminal and in JUnit's XML. */
  #addText(name: string, text: string): Promise<void> {
    return this.#add(name, { body: printable(text), contentType: 'text/plain' });
  }

  async #attach(entry: Entry, number: string, print: Print | undefined): Promise<void> {
    if (entry.thought) await this.#addText(`${number} thought`, entry.thought);
    if (!print) return;
    const attachPicture = async () => {
      const name = `${number} screenshot.jpg`;
      entry.picture = this.#album.add(name, print.picture, print.screenshot);
      if (entry.picture === name) await this.#add(name, { body: print.screenshot, contentType: 'image/jpeg' });
      else await this.#addText(`${number} screenshot`, `The same as ${entry.picture}`);
    };
    if (this.#mode === 'on') await attachPicture();
    else this.#held.push(attachPicture);
  }

  #announce({ goal, heals, notes }: GoalRecord): void {
    const lines = [
      ...heals.map((text) => ({ type: 'healed', text })),
      ...notes.map((text) => ({ type: 'note', text })),
    ];
    for (const { type, text } of lines) {
      this.#testInfo.annotations.push({ type, description: printable(`${goal}: ${text}`) });
      process.stdout.write(`${printable(`${type === 'healed' ? 'Healed' : 'Note on'} "${goal}": ${text}`)}\n`);
    }
  }
}
