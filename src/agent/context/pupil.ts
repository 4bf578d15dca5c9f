import type { Secrets } from '../../core/secrets.js';
import type { FlowBook } from '../../flows/store/book.js';
import { onTakenBack } from '../../flows/store/tentative.js';
import type { Memory } from '../memory.js';
import { isFit, plainLine } from './lessons.js';
import { addLessons } from './notebook.js';

/** So that one test, or one screen that has turned the model's head, cannot fill the file. */
const MOST_A_TEST = 3;

/** Holds a test's lessons until it has passed. */
export class Pupil {
  readonly #secrets: Secrets;
  readonly #lessons = new Set<string>();
  readonly #values = new Set<string>();

  constructor(file: string, { book, secrets, memory }: { book: FlowBook; secrets: Secrets; memory: Memory }) {
    this.#secrets = secrets;
    book.onCommit(async () => {
      // A later goal may have made a secret or a var of what a lesson says.
      this.avoid(memory.values);
      const lessons = [...this.#lessons].filter((lesson) => this.#isFit(lesson));
      if (lessons.length) await addLessons(file, lessons);
    });
  }

  /** Takes note of values that no lesson may hold, also within lists and objects. */
  avoid(value: unknown, outer: unknown[] = []): void {
    if (typeof value === 'string' || typeof value === 'number') this.#values.add(String(value));
    else if (typeof value === 'object' && value !== null && !outer.includes(value))
      for (const part of Object.values(value)) this.avoid(part, [...outer, value]);
  }

  /** Returns the lesson as it will be written, unless it is unfit, known, or one too many. */
  offer(offered: string, values: string[]): string | undefined {
    this.avoid(values);
    const lesson = plainLine(offered);
    if (this.#lessons.size >= MOST_A_TEST || this.#lessons.has(lesson) || !this.#isFit(lesson)) return undefined;
    this.#lessons.add(lesson);
    onTakenBack(() => this.#lessons.delete(lesson));
    return lesson;
  }

  #isFit(lesson: string): boolean {
    return isFit(lesson, { secrets: this.#secrets, values: this.#values });
  }
}
