export const KEYS = ['enter', 'tab', 'escape', 'backspace', 'space', 'up', 'down', 'left', 'right'] as const;
export type Key = (typeof KEYS)[number];
