import { messageOf } from '../../core/errors.js';
import type { Exchange, Listener, Sight } from '../../core/listener.js';
import type { Entry, GoalRecord, RunRecord } from '../../core/record.js';
import type { PictureMode } from '../../core/settings.js';
import { render } from '../../drive/picture.js';
import { shownPath, slugOf } from '../../flows/store/names.js';
import type { TraceFolder } from './folder.js';
import { entryText, jsonOf, replyJson, requestText } from './words.js';

const RECORD = 'record.json';
const PICTURE = '.jpg';

interface TraceSource {
  pictures: PictureMode;
  /** The agent's record as it now is. The trace keeps of it the goals that it has followed. */
  record(): RunRecord;
}

/** Writes what goals see, ask and do to a folder, as it happens. Files are numbered in that order. */
export class Trace {
  readonly #folder: TraceFolder;
  readonly #source: TraceSource;
  readonly #goals: GoalRecord[] = [];
  readonly #pictures = new Map<Entry, string>();
  #count = 0;

  constructor(folder: TraceFolder, source: TraceSource) {
    this.#folder = folder;
    this.#source = source;
  }

  /** A listener that tells `inner` all that it hears. */
  around(inner: Listener): Listener {
    return {
      wantsPictures: inner.wantsPictures || this.#wantsPictures,
      goal: (goal, work) => inner.goal(goal, () => this.#follow(goal, work)),
      entry: (entry, work) => inner.entry(entry, (show) => this.#enter(entry, work, show)),
      asked: (exchange) => {
        this.#noteExchange(exchange);
        inner.asked?.(exchange);
      },
      attach: (name, text) => {
        this.#folder.write(this.#numbered(name), text);
        return inner.attach(name, text);
      },
    };
  }

  /** Pictures are on disk until the verdict is known, so that they take no memory and a kill leaves them. */
  async close({ hasFailed }: { hasFailed: boolean }): Promise<void> {
    if (this.#source.pictures === 'retain-on-failure' && !hasFailed) {
      this.#folder.remove(PICTURE);
      this.#pictures.clear();
    }
    this.#writeRecord();
    await this.#folder.settle();
  }

  get #wantsPictures(): boolean {
    return this.#source.pictures !== 'off';
  }

  async #follow<T>(goal: GoalRecord, work: () => Promise<T>): Promise<T> {
    this.#goals.push(goal);
    this.#writeRecord();
    // A scripted step's entry has the same title.
    if (goal.kind !== 'step')
      this.#folder.write(this.#numbered(`goal-${slugOf(goal.goal)}.txt`), entryText({ title: goal.goal }, undefined));
    try {
      return await work();
    } finally {
      this.#writeRecord();
      await this.#folder.settle();
      const fault = this.#folder.takeFault();
      if (fault) goal.notes.push(`Its trace in ${shownPath(this.#folder.path)} is not whole: ${messageOf(fault)}`);
    }
  }

  async #enter<T>(entry: Entry, work: (show: (sight: Sight) => void) => Promise<T>, tell: (sight: Sight) => void) {
    // Numbered at its screen, so that it comes after the questions that mending it took.
    let stem: string | undefined;
    let screen: string | undefined;
    const writeText = () => {
      stem ??= this.#numbered(slugOf(entry.title));
      this.#folder.write(`${stem}.txt`, entryText(entry, screen));
    };
    try {
      return await work((sight) => {
        screen = sight.screen();
        writeText();
        if (sight.picture && this.#wantsPictures) {
          const [picture, name] = [sight.picture, stem + PICTURE];
          this.#folder.write(name, () => render(picture, entry.marks));
          this.#pictures.set(entry, name);
        }
        tell(sight);
      });
    } finally {
      writeText();
      // A slow disk holds the goal back, or pictures would pile up in memory.
      await this.#folder.settle();
    }
  }

  #noteExchange(exchange: Exchange): void {
    const stem = this.#numbered(exchange.prompt);
    this.#folder.write(`${stem}-request.txt`, requestText(exchange));
    if (exchange.jpeg && this.#wantsPictures) this.#folder.write(`${stem}-request${PICTURE}`, exchange.jpeg);
    this.#folder.write(`${stem}-response.json`, replyJson(exchange));
  }

  /** An entry's `picture` names a file of the trace here, not an attachment. */
  #writeRecord(): void {
    const local = <Kind extends Entry>(entry: Kind) => ({ ...entry, picture: this.#pictures.get(entry) });
    const goals = this.#goals.map((goal) => ({
      ...goal,
      steps: goal.steps.map(local),
      findings: goal.findings.map(local),
    }));
    this.#folder.write(RECORD, jsonOf({ ...this.#source.record(), goals }));
  }

  #numbered(name: string): string {
    return `${String(++this.#count).padStart(4, '0')}-${name}`;
  }
}
