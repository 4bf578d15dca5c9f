import type { Deed } from '../../agent/companion/companion.js';
import type { Listener, Picture } from '../../core/listener.js';
import type { Entry, GoalRecord, StepRecord } from '../../core/record.js';
import type { PictureMode } from '../../core/settings.js';
import type { Usage } from '../../core/usage.js';
import { marksOf } from '../../drive/perform.js';
import type { LiveTask, Step } from '../shapes.js';
import type { Feed } from './feed.js';
import { totalOf } from './usage.js';

/** Where the steps are taken. */
interface Scene {
  name: string;
  feed: Feed;
}

interface Parts {
  pictures: PictureMode;
  /** Returns the picture's name. */
  keepPicture(jpeg: Buffer): string;
  onGoal(record: GoalRecord): void;
  onChange: () => void;
}

export function isStep(entry: Entry): entry is StepRecord {
  return 'action' in entry;
}

function authorOf(entry: Entry): Step['by'] {
  if (!isStep(entry)) return 'finding';
  return entry.source === 'scripted' ? 'person' : entry.source;
}

/** Turns the records of a task's goals into its plan, steps, notes and usage, as they grow. */
export class Chronicle {
  readonly #task: LiveTask;
  readonly #parts: Parts;
  /** What the task had before a restart. */
  readonly #earlier: { usage: Usage; notes: string[] };
  readonly #records: GoalRecord[] = [];
  readonly #spent: Usage[] = [];
  readonly #entries = new Map<Step, Entry>();
  /** A person's steps are shown at once, and reach a record only when the agent next checks in. */
  readonly #unrecorded: Step[] = [];
  readonly #developing: Promise<void>[] = [];
  /** Pictures that are kept only if the task fails. */
  readonly #held: (() => void)[] = [];

  constructor(task: LiveTask, parts: Parts) {
    this.#task = task;
    this.#parts = parts;
    this.#earlier = { usage: task.usage, notes: task.notes };
  }

  get hasSkipped(): boolean {
    return this.#records.some(({ skipped }) => skipped);
  }

  listenerOn(scene: Scene): Listener {
    const { pictures, onChange } = this.#parts;
    return {
      get wantsPictures() {
        return pictures !== 'off' || scene.feed.isWatched;
      },
      goal: (record, work) => {
        this.#records.push(record);
        this.#parts.onGoal(record);
        return work();
      },
      attach: async () => {},
      // The answer, with its plan, is in the record only once the call has returned.
      asked: () => void setImmediate(onChange),
      entry: (entry, work) => {
        const shown = authorOf(entry) === 'person' ? this.#claimDeedOn(scene) : undefined;
        const step = shown ?? this.#add({ title: entry.title, by: authorOf(entry), phone: scene.name });
        this.#entries.set(step, entry);
        onChange();
        return work(({ picture }) => this.#illustrate(step, shown ? undefined : picture, scene)).finally(onChange);
      },
    };
  }

  /** Adds what is used outside any goal, as by planning, while it grows. */
  count(usage: Usage): void {
    this.#spent.push(usage);
  }

  /** `record` is given for a deed that no goal will hear of. */
  addDeed({ title, effect, move, picture }: Deed, scene: Scene, record?: StepRecord): void {
    const [marks, size] = [marksOf(move.action, move.before), move.before.size];
    const step = this.#add({ title, effect, marks, size, by: 'person', phone: scene.name });
    if (record) this.#entries.set(step, Object.assign(record, { marks, size }));
    else this.#unrecorded.push(step);
    this.#illustrate(step, picture, scene);
    this.#parts.onChange();
  }

  /** Brings the task up to date. A step's effect may still change after the next step has begun. */
  update(): void {
    const [task, records] = [this.#task, this.#records];
    for (const [step, entry] of this.#entries) {
      const { title, thought, size = step.size, marks = step.marks } = entry;
      const effect = (isStep(entry) ? entry.effect : undefined) ?? step.effect;
      Object.assign(step, { title, by: authorOf(entry), thought: thought || undefined, effect, size, marks });
      entry.picture = step.picture;
    }
    if (task.kind === 'goal') task.plan = records.at(-1)?.plan ?? task.plan;
    const heals = records.flatMap((record) => record.heals.map((heal) => `Healed: ${heal}`));
    task.notes = [...new Set([...this.#earlier.notes, ...heals, ...records.flatMap(({ notes }) => notes)])];
    task.usage = totalOf([this.#earlier.usage, ...this.#spent, ...records.map(({ usage }) => usage)]);
  }

  /** Resolves once the task has all the pictures that it is to keep. */
  async finish(hasFailed: boolean): Promise<void> {
    await Promise.all(this.#developing.splice(0));
    for (const keep of this.#held.splice(0)) if (hasFailed) keep();
  }

  #add(step: Omit<Step, 'at'>): Step {
    const added = { ...step, at: new Date().toISOString() };
    this.#task.steps.push(added);
    return added;
  }

  #claimDeedOn({ name }: Scene): Step | undefined {
    const at = this.#unrecorded.findIndex(({ phone }) => phone === name);
    return at === -1 ? undefined : this.#unrecorded.splice(at, 1)[0];
  }

  #illustrate(step: Step, picture: Picture | undefined, { feed }: Scene): void {
    if (!picture) return;
    const { pictures, onChange } = this.#parts;
    const developing = feed.show(picture).then((frame) => {
      if (!frame || pictures === 'off') return;
      const keep = () => void (step.picture = this.#parts.keepPicture(frame.jpeg));
      if (pictures === 'on') keep();
      else this.#held.push(keep);
      onChange();
    });
    this.#developing.push(developing);
  }
}
