import { openCard } from '../../progress.js';
import type { LiveTask, PhoneSummary } from '../../shapes.js';
import { api } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { currentGoal, isGoal, isUnderWay } from '../data/tasks.js';
import { Action } from '../parts/button.js';
import { Spinner } from '../parts/icon.js';
import { headlineOf, textOf } from './outcome.js';

function doing(task: LiveTask, phone: PhoneSummary): string {
  if (openCard(task)) return 'Waiting for you';
  if (phone.status === 'manual') return 'Waiting until you hand back';
  if (task.status === 'queued') return 'Waiting for the phone';
  return task.status === 'waiting' ? 'Waiting for you' : 'Working';
}

/** It stays in one place while the steps fill in, so that Stop can be hit. */
export function Activity() {
  const { phone, tasks = [] } = useScene();
  const task = currentGoal(tasks);
  if (!task) return null;
  return (
    <div class="activity" role="group" aria-label="Current goal">
      {task.status === 'waiting' ? <i class="dot healed" /> : <Spinner />}
      <span>{doing(task, phone)}</span>
      <Action key={task.id} icon="stop" does={() => api.cancel(task.id)}>
        Stop
      </Action>
    </div>
  );
}

function newsOf(task: LiveTask, phone: PhoneSummary): string {
  const card = openCard(task);
  if (card) return `Waiting for you. ${card.text}`;
  if (isUnderWay(task)) return task.steps.at(-1)?.title ?? doing(task, phone);
  if (!isGoal(task)) return '';
  return `${headlineOf(task)}. ${textOf(task)?.split('\n')[0] ?? ''}`;
}

/** One line for a screen reader, in place of all that the conversation gains. */
export function Announcer() {
  const { phone, tasks = [] } = useScene();
  const task = tasks.find(isUnderWay) ?? tasks.at(-1);
  return (
    <p class="unseen" role="status" aria-label="Latest">
      {task && newsOf(task, phone)}
    </p>
  );
}
