import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { linkedIndex, linkTo } from './link.js';
import type { Moment } from './run/moments.js';
import { openingOf, type Run } from './run/run.js';

export const SPEEDS = [0.5, 1, 2, 4];
/** Milliseconds for each moment at 1×. Real times would make a replay a blur, and a model's thinking a long wait. */
const BEAT = 1200;

type Overlay = 'help' | 'zoom';

interface State {
  index: number;
  isPlaying: boolean;
  speed: number;
  showsMarks: boolean;
  overlay?: Overlay;
}

export type Controls = ReturnType<typeof useControls>;

function linkedIn({ moments }: Run): number | undefined {
  const index = linkedIndex();
  return index !== undefined && index < moments.length ? index : undefined;
}

function initialState(run: Run): State {
  const opening = openingOf(run);
  const index = linkedIn(run) ?? (opening ? run.moments.indexOf(opening) : 0);
  return { index, isPlaying: false, speed: 1, showsMarks: true };
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

/** Where the player stands, and all that can be done with it. */
export function useControls(run: Run) {
  const [state, setState] = useState(() => initialState(run));
  const { index, isPlaying, speed } = state;
  const last = Math.max(0, run.moments.length - 1);
  const change = (changes: Partial<State>) => setState((old) => ({ ...old, ...changes }));
  const move = (to: number, plays = false) => {
    const next = Math.max(0, Math.min(to, last));
    change({ index: next, isPlaying: plays && next < last });
    linkTo(next);
  };
  const show = (moment: Moment | undefined) => moment && move(run.moments.indexOf(moment));

  useLayoutEffect(() => {
    const timer = isPlaying ? setTimeout(() => move(index + 1, true), BEAT / speed) : undefined;
    return () => clearTimeout(timer);
  }, [index, isPlaying, speed]);

  useEffect(() => {
    const follow = () => change({ index: linkedIn(run) ?? initialState(run).index, isPlaying: false });
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [run]);

  return {
    ...state,
    last,
    change,
    show,
    switchTheme,
    step: (by: number) => move(index + by),
    togglePlay: () => (isPlaying ? change({ isPlaying: false }) : move(index === last ? 0 : index, true)),
    stepSpeed: (by: number) => change({ speed: SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed }),
    stepGoal(by: number) {
      const at = run.chapters.findIndex(({ goal }) => goal === run.moments[index]?.goal);
      show(run.chapters[(at < 0 ? run.chapters.length : at) + by]?.moments[0]);
    },
  };
}
