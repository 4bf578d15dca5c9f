import type { Commons } from '../agent/commons.js';
import type { Surroundings } from '../agent/surroundings.js';
import type { Device } from '../bridge/device.js';
import type { FlowMode, PictureMode, Platform, Retention } from '../core/settings.js';
import type { Scope } from '../flows/flow.js';
import type { BookSettings } from '../flows/store/book.js';
import type { ScreenMask } from '../screen/mask.js';

/** One phone of the pool. Nothing is leased until it is first connected. */
export interface Berth {
  name: string;
  platform: Platform;
  model?: string;
  viewOnly: boolean;
  mask: ScreenMask;
  /** Leases the phone and starts a session, or another if the last has died. It leaves the app as it is. */
  connect(onWait: (message: string) => void): Promise<Device>;
  /** Puts the app in the state that a test starts from. `appState` is all phones', so a further one leaves it. */
  reset(options?: { isFurther: boolean }): Promise<void>;
  /** Ends the session, and lets tests have the phone. */
  release(): Promise<void>;
}

/** A test that stands still at `agent.pause()`. Its app is never reset. */
export interface Pause {
  title: string;
  file: string;
  line: number;
  /** What the test has used, to which the chats add. */
  commons: Commons;
  /** The outputs that the test has kept. */
  memory: Surroundings['memory'];
  resume(): void;
}

/** What live mode is given by the Playwright worker that hosts it: the project's options, as a test would get them. */
export interface Venue {
  project: {
    name: string;
    /** The config's folder. */
    dir: string;
    /** The config's file. */
    config: string;
    /** Whether the config has further projects. */
    hasOthers: boolean;
    /** Milliseconds that a test may take. 0 is no limit. */
    timeout: number;
    testDir: string;
    /** Whether Playwright would take a file of this path for a spec. */
    isSpec(file: string): boolean;
  };
  /** Where chats are kept. */
  folder: string;
  pictures: PictureMode;
  retention: Retention;
  /** The limits are those of one test, and hold for each chat. */
  around: Pick<
    Surroundings,
    'models' | 'limits' | 'vars' | 'region' | 'patience' | 'lockApp' | 'approvals' | 'context'
  >;
  flows: { mode: FlowMode; scope: Scope; book: BookSettings };
  berths: Berth[];
  pause?: Pause;
}
