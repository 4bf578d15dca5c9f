import type { Moment } from '../run/moments.js';
import type { Run } from '../run/run.js';
import { Verbatim } from './parts.js';
import type { Scene } from './scene.js';

/** One call can decide several steps, and is recorded with the first of them. */
function askedFor({ chapters }: Run, moment: Moment): Moment | undefined {
  if (moment.entry.thinking) return moment;
  if (moment.entry.source !== 'model') return undefined;
  const moments = chapters.find(({ goal }) => goal === moment.goal)?.moments ?? [];
  return moments.slice(0, moments.indexOf(moment)).findLast(({ kind, entry }) => kind === 'step' && entry.thinking);
}

export function whyUntold({ entry, goal }: Moment): string | undefined {
  if (entry.thinking) return undefined;
  if (entry.source === 'replayed') return 'Replayed from the flow: no model was told anything.';
  return goal?.usage.calls === 0 ? 'No model was told anything.' : undefined;
}

/** The screen as the model got it. */
export function Told({ run, moment }: Scene) {
  const asked = askedFor(run, moment);
  const index = asked?.entry.thinking?.screen;
  const screen = index ? run.screens[Number(index)] : undefined;
  if (!screen) return null;
  return (
    <details class="card told" open>
      <summary>What the model was told{asked !== moment && `, in the call for step ${asked?.number}`}</summary>
      <Verbatim>{screen}</Verbatim>
    </details>
  );
}
