import type { Card, LiveTask } from '../../shapes.js';

export function isUnderWay({ status }: LiveTask): boolean {
  return status === 'queued' || status === 'working' || status === 'waiting';
}

export function isGoal({ kind }: LiveTask): boolean {
  return kind === 'goal' || kind === 'workflow';
}

/** The goal that a message would reach, and that Stop would end. */
export function currentGoal(tasks: LiveTask[]): LiveTask | undefined {
  return tasks.find((task) => isGoal(task) && isUnderWay(task));
}

export function openCard({ cards }: LiveTask): Card | undefined {
  return cards.find(({ status }) => status === 'open');
}

/** The phones of its latest plan, once that has been started. */
export function phonesAtWork(task: LiveTask): string[] {
  const plan = task.cards.findLast((card) => card.kind === 'plan');
  const planned = plan?.status === 'answered' ? plan.steps : [];
  return [...new Set([...planned, ...task.steps].map(({ phone }) => phone))];
}

export function isSavable({ kind, status }: LiveTask): boolean {
  return kind !== 'reset' && status === 'passed';
}

export function sinceReset(tasks: LiveTask[]): LiveTask[] {
  return tasks.slice(tasks.findLastIndex(({ kind }) => kind === 'reset') + 1);
}
