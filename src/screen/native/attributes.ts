// The attributes that are read.

const ANDROID = [
  'class',
  'package',
  'resource-id',
  'text',
  'content-desc',
  'hint',
  'showing-hint',
  'error',
  'content-invalid',
  'bounds',
  'displayed',
  'visible-to-user',
  'drawing-order',
  'checkable',
  'checked',
  'clickable',
  'focused',
  'password',
  'scrollable',
  'selected',
  'heading',
  'live-region',
  'actions',
] as const;
const IOS = [
  'name',
  'label',
  'value',
  'placeholderValue',
  'traits',
  'bundleId',
  'visible',
  'accessible',
  'x',
  'y',
  'enabled',
  'width',
  'height',
] as const;

type Key = (typeof ANDROID | typeof IOS)[number];

/** One that is empty or says what is usual, as `checked="false"` and `enabled="true"` do, may be unset. */
export type Attributes = Partial<Record<Key, string>>;

export const KEYS = new Map<string, Key>([...ANDROID, ...IOS].map((key) => [key, key]));

/** Where "false" is a text, or is news. */
const KEPT =
  'text=|content-desc|hint|showing-hint|name|label|value|placeholderValue|enabled|displayed|visible|accessible';

/** The pattern of an attribute that says nothing. */
export const IDLE_ATTRIBUTE = [
  '(?:enabled|displayed|visible|a11y-important|focusable)="true"',
  'live-region="0"',
  'type="XCUI\\w+"',
  '(?:index|window-id)="\\d+"',
  `(?!${KEPT})[\\w-]+="false"`,
  '[\\w-]+=""',
].join('|');
