import type { Gesture } from '../agent/companion/companion.js';
import type { FilePayload } from '../core/files.js';
import type { Effort } from '../core/settings.js';
import type { Chat, ChatSummary, Draft, LiveEvent, LiveTask, Overview, Saved } from './shapes.js';

/** A request that cannot be met. Any other error is a fault of the server or the phone. */
export class RequestError extends Error {
  override readonly name = 'RequestError';
  readonly kind: 'invalid' | 'unknown' | 'conflict';
  /** The part of the request that is to blame. */
  readonly field: string | undefined;

  constructor(kind: RequestError['kind'], message: string, field?: string) {
    super(message);
    this.kind = kind;
    this.field = field;
  }
}

export interface TaskRequest {
  goal: string;
  /** Without it a chat is opened. */
  chat?: string;
  /** For a new chat. Defaults to the first phone that is not view-only. */
  phone?: string;
  /** Further phones, which make it a workflow. Without it, those that the goal names. */
  phones?: string[];
  effort?: Effort;
  files?: FilePayload[];
  vars?: Record<string, string | number>;
  /** Vars that no model, picture or file gets. */
  secrets?: Record<string, string>;
}

/** For a question, a sign-in by its fields, trouble, a plan, and an approval. */
export type Answer =
  | { text: string }
  | { fields: Record<string, string> }
  | { choice: 'skip' | 'again' | 'start' | 'decline' }
  | { choice: 'change'; text: string }
  | { approved: boolean };

/** What a choice is called on its button, and on its card once it is made. */
export const CHOICES = { skip: 'Skip this step', again: 'Ask again', start: 'Start', decline: "Don't start" };

export interface SaveRequest {
  file?: string;
  title?: string;
  /** Defaults to those that passed since the app was last reset, or that have just failed a rehearsal. */
  tasks?: string[];
}

/** The engine, as the server sees it. */
export interface Live {
  overview(): Overview;
  /** Returns what ends it. */
  subscribe(listener: (event: LiveEvent) => void): () => void;

  /** Newest first. */
  chats(): ChatSummary[];
  chat(id: string): Chat;
  openChat(phone: string): Promise<Chat>;
  deleteChat(id: string): Promise<void>;
  /** Resets the app, as before a test. */
  startOver(chat: string): Promise<LiveTask>;
  /** A step's picture, as a JPEG. */
  picture(chat: string, name: string): Promise<Buffer>;
  /** The chat in the player, as HTML. */
  replay(chat: string): Promise<string>;
  draft(chat: string, request: SaveRequest): Promise<Draft>;
  save(chat: string, request: SaveRequest): Promise<Saved>;

  /** Resolves once the task is in line for its phone. */
  start(request: TaskRequest): Promise<LiveTask>;
  task(id: string): LiveTask;
  /** A message for a task that has not ended. */
  steer(task: string, text: string): Promise<LiveTask>;
  /** `card` defaults to the one that is open. */
  answer(task: string, answer: Answer, card?: string): Promise<LiveTask>;
  cancel(task: string): Promise<LiveTask>;

  /** Starts the phone, or tries again after a failure. */
  connect(phone: string): Promise<void>;
  /** Lets tests have it. */
  release(phone: string): Promise<void>;
  /** The screen now, as a JPEG with its secrets blanked. Undefined while the phone has no session. */
  screen(phone: string): Promise<Buffer | undefined>;
  /** Resolves once the agent has let go. Between goals, the gestures go to `chat` as a task of their own. */
  takeOver(phone: string, chat?: string): Promise<void>;
  /** Only `launch` needs no take-over, and only it is allowed on a view-only phone. */
  gesture(phone: string, gesture: Gesture): Promise<void>;
  handBack(phone: string, note?: string): Promise<void>;

  /** Lets a paused test go on. */
  resume(): void;
  close(): Promise<void>;
}
