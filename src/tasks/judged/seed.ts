import { DEFAULTS } from './draw.js';

/** Fixed, so that a run draws what the last one did, and finds the flows that it recorded. */
const USUAL_SEED = '1';

/** A repeat's seed is one that can be set, to draw the same again without the repeats before it. */
export function seedOf({ AGENT_SEED }: NodeJS.ProcessEnv, repeat: number): string {
  const seed = AGENT_SEED?.trim() || USUAL_SEED;
  return repeat === 0 || seed === DEFAULTS ? seed : `${seed}.${repeat}`;
}

export function showSeed(seed: string): string {
  return `Seed: AGENT_SEED=${seed}`;
}
