import type { Action } from '../../core/actions.js';
import type { Point } from '../../core/geometry.js';
import type { Key } from '../../core/keys.js';
import type { Picture } from '../../core/listener.js';
import type { Vars } from '../../core/vars.js';
import type { Move } from '../../flows/record/move.js';
import type { WrittenTarget } from '../../flows/syntax.js';

/** Words that join a goal's sentence while it runs, and the vars that they name. */
export interface Addition {
  text: string;
  vars?: Vars;
}

/** A goal as `agent.run(sentence, { vars })` takes it. */
export interface Worded {
  sentence: string;
  vars: Vars;
}

/** What a person does on the picture of a phone. Points are in the screen's own units. */
export type Gesture =
  | { do: 'tap' | 'doubleTap' | 'longPress'; at: Point }
  | { do: 'swipe'; from: Point; to: Point }
  /** It replaces the text of the field that was last tapped, or else of the focused one. */
  | { do: 'type'; text: string; secret?: boolean }
  | { do: 'press'; key: Key }
  | { do: 'back' | 'home' }
  /** The app under test, or another by its id. */
  | { do: 'launch'; app?: string };

/** A gesture that was carried out. */
export interface Deed {
  title: string;
  effect: string;
  move: Move;
  /** The secret that it typed. */
  vars?: Vars;
  /** The screen just before it. */
  picture?: Picture;
  /**
   * The action with targets as `device.tap` takes them. Its text is a pattern: a secret's `{{name}}`, or the literal
   * text. Unset where nothing but its place tells the element from a twin.
   */
  written?: Action<WrittenTarget>;
}

/** What has happened since the agent last checked in, in order. */
export type News = { said: Addition } | { did: Deed };

export type Question =
  | { kind: 'question'; text: string }
  /** `fields` are the labels of what the app asks for, such as "Email" and "Password". */
  | { kind: 'sign-in'; text: string; fields: string[] };

export interface Trouble {
  kind: 'stuck' | 'frozen';
  text: string;
}

/** One of the goals that came before this one in a conversation. */
export interface Earlier {
  goal: string;
  /** Its answer, or why it failed. */
  outcome: string;
}

/** A person who watches a goal. Without one nothing is asked, and what would have been a question fails the goal. */
export interface Companion {
  readonly earlier: readonly Earlier[];
  /** Called before each step and each verdict. It does not resolve while the person has the phone. */
  checkIn(signal: AbortSignal): Promise<News[]>;
  /** Resolves once the person has dealt with it. Their answer, or what they did instead, is the next news. */
  ask(question: Question, signal: AbortSignal): Promise<void>;
  /** To stop, the companion aborts the goal. */
  advise(trouble: Trouble, signal: AbortSignal): Promise<'skip' | 'again'>;
  /** Tells the person that the phone is locked, for as long as `unlocked` is pending. */
  whileLocked(unlocked: Promise<void>): Promise<void>;
  /** Hears the whole goal each time that it grows: by a person's words, or by a secret that they typed. */
  onAmended?(goal: Worded): void;
}
