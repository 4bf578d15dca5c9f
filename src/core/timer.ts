/** Node fires a timer at once if it is set for longer than this, which is some 25 days. */
export const LONGEST_TIMER = 2 ** 31 - 1;

export function startTimer(milliseconds: number, expire: () => void): NodeJS.Timeout {
  return setTimeout(expire, Math.min(milliseconds, LONGEST_TIMER));
}
