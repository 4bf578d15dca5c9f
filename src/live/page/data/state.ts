import type { Chat, ChatSummary, LiveEvent, LiveTask, Overview } from '../../shapes.js';

/** `refused`: a server answers, but to another token. */
export type Link = 'opening' | 'open' | 'gone' | 'refused';

export interface State {
  link: Link;
  overview?: Overview;
  /** Newest first. Unset until they have been fetched. */
  chats?: ChatSummary[];
  /** By chat, for those that have been fetched. */
  tasks: ReadonlyMap<string, LiveTask[]>;
}

function put<T extends { id: string }>(items: T[], item: T, end: 'first' | 'last'): T[] {
  if (items.some(({ id }) => id === item.id)) return items.map((old) => (old.id === item.id ? item : old));
  return end === 'first' ? [item, ...items] : [...items, item];
}

function withSummary(state: State, chat: ChatSummary): State {
  return { ...state, chats: state.chats && put(state.chats, chat, 'first') };
}

function withTasks(state: State, chat: string, tasks: LiveTask[]): State {
  return { ...state, tasks: new Map(state.tasks).set(chat, tasks) };
}

export function withChat(state: State, { tasks, ...summary }: Chat): State {
  return withTasks(withSummary(state, summary), summary.id, tasks);
}

export function withEvent(state: State, event: LiveEvent): State {
  switch (event.type) {
    case 'overview':
      return { ...state, overview: event.overview };
    case 'chat':
      return withSummary(state, event.chat);
    case 'task': {
      const tasks = state.tasks.get(event.task.chat);
      return tasks ? withTasks(state, event.task.chat, put(tasks, event.task, 'last')) : state;
    }
    case 'deleted':
      return { ...state, chats: state.chats?.filter(({ id }) => id !== event.chat) };
  }
}
