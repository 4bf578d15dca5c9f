import { hasEnded } from '../../progress.js';
import type { LiveTask } from '../../shapes.js';

export function isUnderWay(task: LiveTask): boolean {
  return !hasEnded(task);
}

export function isGoal({ kind }: LiveTask): boolean {
  return kind === 'goal' || kind === 'workflow';
}

/** The goal that a message would reach, and that Stop would end. */
export function currentGoal(tasks: LiveTask[]): LiveTask | undefined {
  return tasks.find((task) => isGoal(task) && isUnderWay(task));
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
