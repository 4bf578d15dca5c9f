import type { Point } from '../../../core/geometry.js';
import type { ScreenSource } from '../../../screen/screen.js';

/** What the page offers as `globalThis.__mobileAgent`. */
export interface PageReader {
  /** Reads the screen once it is at rest, or after `patience` milliseconds with `moving` set. */
  look(patience: number): Promise<ScreenSource>;
  /** The element that the last look reported at this point: the real input where a label stood for it. */
  elementAt(point: Point): Element | null;
  /** False when nothing that this document was seen to do opens a tab or a window. */
  mayHaveOpenedTab(): boolean;
}
