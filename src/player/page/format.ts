import { count, dollars } from '../../core/text.js';
import type { Unpriced, Usage } from '../../core/usage.js';

export function timeSpan(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** As on a stopwatch: 1:04.2. */
export function clockTime(milliseconds: number): string {
  const tenths = Math.max(0, Math.round(milliseconds / 100));
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

export function whole(amount: number): string {
  return amount.toLocaleString('en-US');
}

/** A model with no known price is not called free. */
export function price({ calls, cost, unpricedTokens }: Pick<Usage, 'calls' | 'cost'> & Unpriced): string {
  if (calls && !cost) return 'No price';
  return unpricedTokens ? `${dollars(cost)} + ${count(unpricedTokens, 'token')}` : dollars(cost);
}
