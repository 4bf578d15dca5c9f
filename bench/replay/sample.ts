export type Side = 'replay' | 'webdriverio';

export const TRIP_KINDS = ['picture', 'touch or key', 'typing', 'scroll', 'look', 'tabs', 'other'] as const;
export type TripKind = (typeof TRIP_KINDS)[number];

export interface Cost {
  milliseconds: number;
  /** HTTP requests to Appium. */
  trips: number;
  /** The same requests, where they are the package's own. */
  kinds: Partial<Record<TripKind, number>>;
}

/** What a test is a measurement of. */
export type Subject =
  | { of: 'warm-up' }
  | { of: 'journey'; journey: string; side: Side; pictures: boolean }
  | { of: 'list'; rows: number }
  | { of: 'folder'; files: number };

/** What each test attaches for the reporter. */
export type Sample = Subject & Cost & { actions: number };

export const SAMPLE = 'sample.json';
