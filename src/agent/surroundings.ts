import type { Device } from '../bridge/device.js';
import type { Region } from '../core/moment.js';
import type { Approvals } from '../core/risk.js';
import type { FlowMode } from '../core/settings.js';
import type { Vars } from '../core/vars.js';
import type { Scope } from '../flows/flow.js';
import type { FlowBook } from '../flows/store/book.js';
import type { ScreenMask } from '../screen/mask.js';
import type { Hold } from './clock.js';
import type { ContextSettings } from './context/options.js';
import type { Pupil } from './context/pupil.js';
import type { Limits } from './limits.js';
import type { Memory } from './memory.js';
import type { Models } from './models.js';

/** What an agent is given by whoever hosts it, such as a Playwright test. */
export interface Surroundings {
  /** Called before the first goal that is sound, so that bad input starts no device. */
  device(): Promise<Device>;
  /** Called with the title of a goal that may change the app, once the device is there. */
  onAct?(title: string): void;
  /** What the record calls the phone, where the test has several. */
  phoneName?: string;
  models: Models;
  limits: Limits;
  vars: Vars;
  /** One for the test, whichever of its agents this is. */
  memory: Memory;
  /** The options `locale` and `timezoneId`, where they are set. */
  region: Region;
  /** It knows the secrets among `vars`. */
  mask: ScreenMask;
  /** Milliseconds that a replay waits for a target, an effect or a proof. */
  patience: number;
  /** True for the app under test, or another app's id. */
  lockApp: boolean | string;
  approvals: Approvals;
  flows: { mode: FlowMode; book: FlowBook; scope: Scope };
  /** Without it there are no notes, and paths start at the working folder. */
  context?: ContextSettings;
  /** One for the test, where the option `appNotes` is set. */
  pupil?: Pupil;
  signal: AbortSignal;
  hold: Hold;
}
