import { useLayoutEffect } from 'preact/hooks';
import type { Controls } from './controls.js';
import { openingOf, type Run } from './run/run.js';

interface Shortcut {
  does: string;
  /** By `KeyboardEvent.key`, letters in upper case. */
  keys: Record<string, (controls: Controls, run: Run) => unknown>;
}

/** Both the keyboard and its help are made from this. */
export const SHORTCUTS: Shortcut[] = [
  { does: 'Play or pause', keys: { ' ': (it) => it.togglePlay() } },
  { does: 'Previous or next step', keys: { ArrowLeft: (it) => it.step(-1), ArrowRight: (it) => it.step(1) } },
  { does: 'Previous or next goal', keys: { '[': (it) => it.stepGoal(-1), ']': (it) => it.stepGoal(1) } },
  { does: 'First or last step', keys: { Home: (it) => it.step(-Infinity), End: (it) => it.step(Infinity) } },
  { does: 'The failure, or the first heal', keys: { F: (it, run) => it.show(openingOf(run)) } },
  { does: 'Slower or faster', keys: { '-': (it) => it.stepSpeed(-1), '+': (it) => it.stepSpeed(1) } },
  {
    does: 'Enlarge the screen',
    keys: { Z: (it, run) => run.pictures.length && it.change({ overlay: it.overlay ? undefined : 'zoom' }) },
  },
  { does: 'Hide or show the marks', keys: { M: (it) => it.change({ showsMarks: !it.showsMarks }) } },
  { does: 'Light or dark', keys: { T: (it) => it.switchTheme() } },
  { does: 'This help', keys: { '?': (it) => it.change({ overlay: it.overlay === 'help' ? undefined : 'help' }) } },
];

/** Whether the key is the browser's, or belongs to the control that has the focus. */
function isTaken({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  return key === ' ' && target instanceof Element && target.matches('button:not([data-moment]), summary');
}

export function useKeys(controls: Controls, run: Run): void {
  useLayoutEffect(() => {
    const handle = (event: KeyboardEvent) => {
      const key = event.key.length === 1 ? event.key.toUpperCase().replace('=', '+') : event.key;
      const act = SHORTCUTS.find(({ keys }) => key in keys)?.keys[key];
      if (!act || isTaken(event)) return;
      event.preventDefault();
      act(controls, run);
    };
    addEventListener('keydown', handle);
    return () => removeEventListener('keydown', handle);
  });
}
