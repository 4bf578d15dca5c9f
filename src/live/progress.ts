// How far a task or a chat has come. The server and the page both ask.
import type { Card, LiveTask } from './shapes.js';

export function hasEnded({ status }: LiveTask): boolean {
  return status !== 'queued' && status !== 'working' && status !== 'waiting';
}

/** A workflow can have several open. The oldest is the one that gets an answer which names no card. */
export function openCard({ cards }: Pick<LiveTask, 'cards'>): Card | undefined {
  return cards.find(({ status }) => status === 'open');
}

/** While there is one, no message is taken. */
export function openSignIn({ cards }: Pick<LiveTask, 'cards'>): Card | undefined {
  return cards.find(({ kind, status }) => kind === 'sign-in' && status === 'open');
}

/** Whether there is no use in waiting for it: it has ended, or needs an answer. */
export function isAtRest(task: LiveTask): boolean {
  return hasEnded(task) || openCard(task) !== undefined;
}

/** The tasks that have run since the app was last reset. */
export function sinceReset(tasks: LiveTask[]): LiveTask[] {
  return tasks.slice(tasks.findLastIndex(({ kind, status }) => kind === 'reset' && status === 'passed') + 1);
}
