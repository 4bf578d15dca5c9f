// How far a task or a chat has come. The server and the page both ask.
import type { Card, LiveTask } from './shapes.js';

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

/** The tasks that have run since the app was last reset. */
export function sinceReset(tasks: LiveTask[]): LiveTask[] {
  return tasks.slice(tasks.findLastIndex(({ kind, status }) => kind === 'reset' && status === 'passed') + 1);
}
