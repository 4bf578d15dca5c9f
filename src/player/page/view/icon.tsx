/** Strokes on a grid of 16. */
export const PATHS = {
  passed: 'M3 8.5l3.2 3.2L13 4.8',
  failed: 'M4 4l8 8M12 4l-8 8',
  stopped: 'M3.5 8h9',
  healed: 'M2.5 5.5h10L10 3M13.5 10.5h-10L6 13',
  model: 'M8 2l1.6 4.4L14 8l-4.4 1.6L8 14l-1.6-4.4L2 8l4.4-1.6z',
  replayed: 'M3 8a5 5 0 1 0 1.6-3.7M4 1.8v3h3',
  seen: 'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.5a1.5 1.5 0 1 0 .01 0',
  play: 'M5 3l8 5-8 5z',
  pause: 'M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z',
  previous: 'M10 3.5L5.5 8l4.5 4.5',
  next: 'M6 3.5L10.5 8 6 12.5',
  theme: 'M13.5 9.5A5.7 5.7 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z',
  keys: 'M1.5 4h13v8.5h-13zM4.5 7h.01M8 7h.01M11.5 7h.01M5 10h6',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ name, label, onClick }: { name: IconName; label: string; onClick: () => void }) {
  return (
    <button class={`icon-button button-${name}`} aria-label={label} title={label} onClick={onClick}>
      <Icon name={name} />
    </button>
  );
}
