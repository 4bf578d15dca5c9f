import type { Card, LiveTask } from '../shapes.js';

export function hasEnded({ status }: LiveTask): boolean {
  return status !== 'queued' && status !== 'working' && status !== 'waiting';
}

export function openCard({ cards }: LiveTask): Card | undefined {
  return cards.findLast(({ status }) => status === 'open');
}

/** Whether there is no use in waiting for it: it has ended, or needs an answer. */
export function isAtRest(task: LiveTask): boolean {
  return hasEnded(task) || openCard(task) !== undefined;
}
