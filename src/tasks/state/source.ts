import type { Browser } from 'webdriverio';
import { z } from 'zod/v4';
import { knownKeys, milliseconds, text } from '../../core/options.js';
import type { Platform } from '../../core/settings.js';
import { callable, flag } from '../forms.js';
import type { Json } from './json.js';
import { checkPath } from './path.js';

/** What each function of `appState` is given. */
export interface StateContext {
  /** That of the test, for an app that keeps its state differently on each. */
  platform: Platform;
  /** Playwright's option, as the test has it. */
  baseURL: string | undefined;
  /** The WebdriverIO session of the test's first phone, which is started if it has not been. */
  driver(): Promise<Browser>;
  /** Whether that phone shows the app under test, and not another app or site. */
  isAppInFront(): Promise<boolean>;
  /** Aborted when the call has run out of time, or the test has ended. */
  signal: AbortSignal;
}

/** How tests reach the app's state: a test API, a database, local storage. The agent never sees it. */
export interface AppState {
  /** Returns the whole state, as JSON. */
  read(context: StateContext): unknown;
  /** Replaces the whole state. */
  write?(state: Json, context: StateContext): unknown;
  /** Puts the state back to its start. It runs once, before a test first uses the device or the state. */
  reset?(context: StateContext): unknown;
  /** Paths that change by themselves, such as `'todos[*].updatedAt'`, and never count as a change. */
  ignore?: string[] | undefined;
  /** Milliseconds that one call may take. Defaults to 10 seconds, and 0 is for ever. */
  timeout?: number | undefined;
  /** Whether a running app is relaunched after a write or a reset, so that it shows it. Defaults to `true`. */
  relaunch?: boolean | undefined;
}

export const pathList = z.array(text, { error: 'a list of paths.' }).superRefine((paths) => paths.forEach(checkPath));

/** What the adapters take too. */
export const commonFields = {
  ignore: pathList.optional(),
  timeout: milliseconds.optional(),
  relaunch: flag.optional(),
};

export const appStateSchema = knownKeys({
  read: callable<AppState['read']>(),
  write: callable<NonNullable<AppState['write']>>().optional(),
  reset: callable<NonNullable<AppState['reset']>>().optional(),
  ...commonFields,
});

/** One test's way to the state. Every state is a checked copy, and every error is masked. */
export interface StateAccess {
  readonly canWrite: boolean;
  readonly ignore: readonly string[];
  /** Takes the test's secrets and private values out of a text. */
  readonly mask: (text: string) => string;
  read(): Promise<Json>;
  /** Resolves once the app shows what was written. */
  write(state: unknown): Promise<void>;
}
