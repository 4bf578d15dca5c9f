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

const MOSTLY_FALSE =
  'checkable|checked|clickable|long-clickable|context-clickable|focusable|focused|a11y-focused|password|scrollable|' +
  'selected|heading|dismissable|multiline|content-invalid|text-entry-key|screen-reader-focusable|a11y-important';

/** The pattern of an attribute that says nothing. To name each is twice as quick as to match any name. */
export const IDLE_ATTRIBUTE = [
  `(?:${MOSTLY_FALSE})="false"`,
  '(?:enabled|displayed|visible|a11y-important|focusable)="true"',
  '(?:index|window-id)="\\d+"',
  '(?:text|content-desc|resource-id|hint|traits)=""',
  'live-region="0"',
  'type="XCUI\\w+"',
].join('|');
