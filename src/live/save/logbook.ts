import type { GoalRecord } from '../../core/record.js';
import type { Vars } from '../../core/vars.js';
import type { FlowBook } from '../../flows/store/book.js';
import { ChatRoutes, type FlowUse } from './routes.js';

/** How a task that passed had left things. */
export interface Passage {
  flows: FlowUse[];
  /** What had come between it and a fresh app, as a clause. */
  gap: string | undefined;
}

const BEFORE_RESTART: Passage = { flows: [], gap: 'live mode was restarted' };

/** What saving needs to know of a chat's tasks, and no file keeps. All of it is by the task's id. */
export class Logbook {
  readonly routes: ChatRoutes;
  readonly #open = new Set<string>();
  readonly #passages = new Map<string, Passage>();
  readonly #vars = new Map<string, Vars>();

  constructor(book: FlowBook) {
    this.routes = new ChatRoutes(book);
  }

  open(task: string): void {
    this.#open.add(task);
  }

  /** A later task may give the same name another value. */
  keepVars(task: string, vars: Vars): void {
    this.#vars.set(task, { ...this.#vars.get(task), ...vars });
  }

  /** Only the first call counts, and only for a task that began in this process. */
  notePassed(task: string, goals: GoalRecord[], gap: string | undefined): void {
    if (this.#open.delete(task)) this.#passages.set(task, { flows: this.routes.usesOf(goals), gap });
  }

  varsOf(task: string): Vars {
    return this.#vars.get(task) ?? {};
  }

  passageOf(task: string): Passage {
    return this.#passages.get(task) ?? BEFORE_RESTART;
  }
}
