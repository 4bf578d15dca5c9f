import { isRecord } from '../../core/json.js';

export type Capabilities = Record<string, unknown>;

/** The user's values win. Objects merge key by key, and a browser's `args` are added to ours. */
export function mergeCapabilities(computed: Capabilities, given: Capabilities): Capabilities {
  const merged = { ...computed };
  for (const [key, theirs] of Object.entries(given)) merged[key] = mergeValue(key, computed[key], theirs);
  return merged;
}

function mergeValue(key: string, ours: unknown, theirs: unknown): unknown {
  if (key === 'args' && Array.isArray(ours) && Array.isArray(theirs)) return ours.concat(theirs);
  return isRecord(ours) && isRecord(theirs) ? mergeCapabilities(ours, theirs) : theirs;
}
