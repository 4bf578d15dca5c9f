import type { Live } from '../live.js';
import type { LiveEvent, LiveTask } from '../shapes.js';
import { hasEnded, isAtRest } from '../progress.js';

export type Events = AsyncGenerator<LiveEvent, void>;

function subjectOf(event: LiveEvent): string {
  switch (event.type) {
    case 'overview':
      return 'overview';
    case 'chat':
      return `chat ${event.chat.id}`;
    case 'task':
      return `task ${event.task.id}`;
    case 'deleted':
      return `deleted ${event.chat}`;
  }
}

/**
 * The state now, then what happens until the signal aborts. An event takes the place of an unread one on the same
 * subject, so a slow reader costs no memory and still comes to the last state.
 */
async function* follow(live: Live, now: () => LiveEvent, signal: AbortSignal): Events {
  if (signal.aborted) return;
  const first = now();
  const unread = new Map([[subjectOf(first), first]]);
  let wake = () => {};
  const unsubscribe = live.subscribe((event) => {
    unread.set(subjectOf(event), event);
    wake();
  });
  // A reader who has gone may never ask for the next event, so the abort cannot wait for `finally`.
  const stop = () => {
    signal.removeEventListener('abort', stop);
    unsubscribe();
    wake();
  };
  signal.addEventListener('abort', stop);
  try {
    while (unread.size > 0 || !signal.aborted) {
      if (unread.size === 0) await new Promise<void>((resolve) => (wake = resolve));
      for (const [subject, event] of unread) {
        unread.delete(subject);
        yield event;
      }
    }
  } finally {
    if (!signal.aborted) stop();
  }
}

export function followAll(live: Live, signal: AbortSignal): Events {
  return follow(live, () => ({ type: 'overview', overview: live.overview() }), signal);
}

/** Ends with the task, or with its chat. */
export async function* followTask(live: Live, { id, chat }: LiveTask, signal: AbortSignal): Events {
  for await (const event of follow(live, () => ({ type: 'task', task: live.task(id) }), signal)) {
    if (event.type === 'deleted' && event.chat === chat) return yield event;
    if (event.type !== 'task' || event.task.id !== id) continue;
    const isLast = hasEnded(event.task);
    yield event;
    if (isLast) return;
  }
}

/** The task once it has ended or needs an answer, or as it is when the time is up. */
export async function awaitTask(
  live: Live,
  id: string,
  { seconds, signal }: { seconds: number; signal: AbortSignal },
): Promise<LiveTask> {
  const task = live.task(id);
  if (seconds === 0 || signal.aborted) return task;
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, seconds * 1000);
  signal.addEventListener('abort', giveUp, { once: true });
  try {
    for await (const event of followTask(live, task, patience.signal))
      if (event.type === 'task' && isAtRest(event.task)) break;
    return live.task(id);
  } finally {
    clearTimeout(timer);
  }
}
