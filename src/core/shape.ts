/** The form of a goal's output, reduced from the user's schema to what a screen can fill in. */
export type Shape = ShapeKind & {
  description?: string;
  /** What stands for the value when the screen does not show it. Unset when the value is required. */
  missing?: 'null' | 'undefined';
};

export type ShapeKind =
  | Leaf
  | { kind: 'list'; item: Shape }
  | { kind: 'tuple'; items: Shape[] }
  | { kind: 'object'; fields: Record<string, Shape> }
  | { kind: 'record'; key: Shape; value: Shape }
  | { kind: 'union'; options: Shape[] };

export type Leaf =
  /** `format` is JSON Schema's, such as `date` for `z.iso.date()`. */
  | { kind: 'string'; format?: string }
  | { kind: 'number'; integer?: boolean }
  | { kind: 'boolean' }
  /** A `Date`. It travels as ISO text: `2026-03-14`, or `2026-03-14T09:30:00` when a time is shown. */
  | { kind: 'date' }
  | { kind: 'enum'; values: Scalar[] };

export type Scalar = string | number | boolean;

/** An output before the user's schema has parsed it, with the element that each value came from. */
export type Cited =
  /** `ref` is null for a value that no one element shows, such as a sum or an opinion. */
  | { kind: 'leaf'; value: Scalar; ref: number | null }
  | { kind: 'missing' }
  /** Fills a list or a tuple. */
  | { kind: 'list'; items: Cited[] }
  | { kind: 'object'; fields: Record<string, Cited> }
  | { kind: 'record'; entries: { key: Cited; value: Cited }[] }
  | { kind: 'union'; option: number; value: Cited };
