import type { Controls } from '../controls.js';
import type { Moment } from '../run/moments.js';
import type { Run } from '../run/run.js';

/** What most parts of the page are drawn from. */
export interface Scene {
  run: Run;
  moment: Moment;
  controls: Controls;
}
