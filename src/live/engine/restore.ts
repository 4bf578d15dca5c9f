import type { LiveTask } from '../shapes.js';
import type { StoredChat } from '../store/store.js';
import { outlivesRestart } from './cards.js';

function settled(task: LiveTask): LiveTask {
  if (!['queued', 'working', 'waiting'].includes(task.status)) return task;
  const asks = task.cards.some((card) => card.status === 'open' && outlivesRestart(card, task));
  if (asks) return { ...task, status: 'waiting' };
  const cards = task.cards.map((card) => (card.status === 'open' ? { ...card, status: 'closed' as const } : card));
  return { ...task, status: 'interrupted', cards };
}

/** A chat as it is once nothing of it runs, also if its process was killed. */
export function restored(stored: StoredChat): StoredChat {
  return { ...stored, chat: { ...stored.chat, tasks: stored.chat.tasks.map(settled) } };
}
