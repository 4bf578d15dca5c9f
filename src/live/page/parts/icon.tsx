import { PATHS as SHARED } from '../../../player/page/view/icon.js';

/** Strokes on a grid of 16. */
const PATHS = {
  ...SHARED,
  phone: 'M5.5 1.5h5A1.5 1.5 0 0 1 12 3v10a1.5 1.5 0 0 1-1.5 1.5h-5A1.5 1.5 0 0 1 4 13V3a1.5 1.5 0 0 1 1.5-1.5zM7 12h2',
  plus: 'M8 3v10M3 8h10',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  send: 'M8 13V3M3.5 7.5L8 3l4.5 4.5',
  stop: 'M4 4h8v8H4z',
  clip: 'M13 7.5l-5 5a3.2 3.2 0 0 1-4.5-4.5l5.3-5.3a2.1 2.1 0 0 1 3 3L6.6 11a1 1 0 0 1-1.5-1.5L9.8 4.8',
  pointer: 'M3 2.5l10 4.3-4.4 1.8L6.8 13z',
  person: 'M8 2.5a2.5 2.5 0 1 0 .01 0M3 13.5c.5-2.4 2.5-3.5 5-3.5s4.5 1.1 5 3.5',
  home: 'M2.5 7.5L8 2.5l5.5 5M4 6.5v7h8v-7',
  enter: 'M13 3.5v5.5H3.5M6.5 6l-3 3 3 3',
  question: 'M5.5 5.8a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M8 12.8h.01',
  lock: 'M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h.01',
  shield: 'M8 1.8l5 1.8v4c0 3.2-2.2 5.4-5 6.6-2.8-1.2-5-3.4-5-6.6v-4z',
  list: 'M6 4h7.5M6 8h7.5M6 12h7.5M2.5 4h.01M2.5 8h.01M2.5 12h.01',
  clock: 'M8 2a6 6 0 1 0 .01 0M8 5v3.2l2 1.3',
  code: 'M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  menu: 'M2.5 4h11M2.5 8h11M2.5 12h11',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Spinner() {
  return <span class="spinner" aria-hidden="true" />;
}
