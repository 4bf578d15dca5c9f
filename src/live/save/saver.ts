import path from 'node:path';
import { FlowError } from '../../core/errors.js';
import { portablePath } from '../../flows/store/names.js';
import type { LiveChat } from '../engine/chat.js';
import type { Task } from '../engine/task.js';
import { RequestError, type SaveRequest } from '../live.js';
import type { Draft, Saved } from '../shapes.js';
import type { Venue } from '../venue.js';
import { commandFor } from './command.js';
import { propose, review, type PreparedDraft } from './draft.js';
import { checkedFile, expectRealFolders, taken } from './place.js';
import { BUSY } from './problems.js';
import { expectAsDrafted, Rehearsal, type Stage } from './rehearsal.js';
import type { NewRoutes } from './routes.js';
import { Writes } from './write.js';

interface Parts extends Stage {
  venue: Venue;
}

/** A flow that cannot be read or written is the project's to mend, and no fault of the server. */
function asRequestError(error: unknown): never {
  throw error instanceof FlowError ? new RequestError('conflict', error.message) : error;
}

/** Turns chats into specs and flows that pass with no model. */
export class Saver {
  readonly #parts: Parts;
  readonly #saving = new Set<LiveChat>();
  /** The ids that a rehearsal failed on, by the last task that it added to its chat. */
  readonly #unsaved = new WeakMap<Task, string[]>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async draft(chat: LiveChat, request: SaveRequest): Promise<Draft> {
    return (await this.#propose(chat, request).catch(asRequestError)).draft;
  }

  async save(chat: LiveChat, request: SaveRequest): Promise<Saved> {
    if (this.#saving.has(chat)) throw new RequestError('conflict', BUSY);
    this.#saving.add(chat);
    return this.#save(chat, request)
      .catch(asRequestError)
      .finally(() => this.#saving.delete(chat));
  }

  async #save(chat: LiveChat, request: SaveRequest): Promise<Saved> {
    const { project, pause } = this.#parts.venue;
    const wanted = pause || request.file === undefined ? undefined : checkedFile(project, request.file);
    const prepared = await this.#propose(chat, request);
    const { file, code, env, rehearsal, problems } = prepared.draft;
    if (wanted && wanted !== file) throw taken(wanted);
    if (problems.length) throw new RequestError('conflict', problems.join('\n'));
    const additions = rehearsal ? await this.#rehearse(chat, prepared) : prepared.additions;
    await this.#write({ ...prepared, additions });
    const spec = path.join(project.testDir, file);
    return {
      spec: pause ? undefined : portablePath(project.dir, spec),
      code,
      env,
      flows: additions.map((flow) => portablePath(project.dir, flow.file)),
      command: commandFor(project, spec),
    };
  }

  /** Right after a failed rehearsal, what has passed since the reset is the test without the goal that fails. */
  #propose(chat: LiveChat, request: SaveRequest): Promise<PreparedDraft> {
    const last = chat.tasks.at(-1);
    const tasks = request.tasks ?? (last && this.#unsaved.get(last));
    return propose({ ...this.#parts, chat }, { ...request, tasks });
  }

  async #rehearse(chat: LiveChat, prepared: PreparedDraft): Promise<NewRoutes[]> {
    const [known, chosen] = [chat.tasks.length, prepared.turns.map(({ task }) => task.id)];
    const tasks = await new Rehearsal(chat, prepared, this.#parts).run().catch((error: unknown) => {
      const last = chat.tasks.slice(known).at(-1);
      if (last) this.#unsaved.set(last, chosen);
      throw error;
    });
    const again = await review({ ...this.#parts, chat }, tasks);
    expectAsDrafted(prepared, again);
    return again.additions;
  }

  /** The spec comes last, so that a runner that watches the folder finds all that it needs. */
  #write({ draft, body, additions }: PreparedDraft): Promise<void> {
    const { project, pause } = this.#parts.venue;
    const files = new Map<string, string | Buffer>(body.attachments.copies);
    if (!pause) files.set(path.join(project.testDir, draft.file), draft.code);
    return Writes.allOrNone(async (writes) => {
      for (const routes of additions) await writes.addRoutes(routes);
      for (const [file, content] of files) {
        const name = portablePath(project.testDir, file);
        expectRealFolders(project.testDir, name);
        if (!(await writes.create(file, content))) throw taken(name);
      }
    });
  }
}
