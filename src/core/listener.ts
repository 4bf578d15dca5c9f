// How a report follows a goal as it runs. Unlike the run record, none of this is stored.
import type { Rect } from './geometry.js';
import type { Entry, GoalRecord, Thinking } from './record.js';

/** One request to a model, and what came back. No secret is in it. */
export interface Exchange {
  /** The kind of request, such as `decision` or `verdict`. */
  prompt: string;
  model: string;
  system: string;
  text: string;
  jpeg?: Buffer;
  /** The answer as JSON, or undefined where it was not well formed. */
  answer: unknown;
  /** Why the request failed, or its answer could not be read. */
  fault?: string;
  thinking: Thinking;
}

/** A picture as the device took it, and the places on it that show a secret. */
export interface Picture {
  jpeg: Buffer;
  blanks: Rect[];
}

/** What an entry was about. */
export interface Sight {
  picture?: Picture;
  /** The screen in words. */
  screen(): string;
}

/** Follows a goal as it runs. It wraps each piece of work, so that it can time and nest them. */
export interface Listener {
  /** Without a listener that wants them, no pictures are taken. */
  readonly wantsPictures: boolean;
  goal<T>(goal: GoalRecord, work: () => Promise<T>): Promise<T>;
  /** A text that helps to explain a failure, such as the device's log. */
  attach(name: string, text: string): Promise<void>;
  /** Hears of each request to a model, once it has ended. */
  asked?(exchange: Exchange): void;
  entry<T>(entry: Entry, work: (show: (sight: Sight) => void) => Promise<T>): Promise<T>;
}
