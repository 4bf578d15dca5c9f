// Keeps the page's state in step with the server.
import type { LiveEvent } from '../../shapes.js';
import { api, ApiError, urls } from './api.js';
import { Cell } from './cell.js';
import { withChat, withEvent, type Link, type State } from './state.js';

const RETRY_MS = 1500;

export const state = new Cell<State>({ link: 'opening', tasks: new Map() });

/** For each fetch that is under way, the events that have come since it began. */
const journals = new Set<LiveEvent[]>();

/** An answer may be older than the events that overtook it, so those are applied again. */
async function catchUp<T>(fetching: Promise<T>, merge: (state: State, fetched: T) => State): Promise<void> {
  const journal: LiveEvent[] = [];
  journals.add(journal);
  try {
    const fetched = await fetching;
    state.set(journal.reduce(withEvent, merge(state.value, fetched)));
  } finally {
    journals.delete(journal);
  }
}

export function loadChat(id: string): Promise<void> {
  return catchUp(api.chat(id), withChat);
}

function receive(event: LiveEvent): void {
  for (const journal of journals) journal.push(event);
  state.set(withEvent(state.value, event));
}

/** A stream that fails does not say why. */
async function diagnose(): Promise<Link> {
  const error: unknown = await api.overview().catch((thrown: unknown) => thrown);
  return error instanceof ApiError && error.status === 401 ? 'refused' : 'gone';
}

export function follow(): void {
  const source = new EventSource(urls.events);
  const lost = Promise.race([
    new Promise((resolve) => source.addEventListener('error', resolve)),
    new Promise((resolve) =>
      source.addEventListener('open', () => {
        catchUp(api.chats(), (old, { chats }) => ({ ...old, chats, link: 'open' })).catch(resolve);
      }),
    ),
  ]);
  source.addEventListener('message', ({ data }) => receive(JSON.parse(data)));
  void lost.then(async () => {
    source.close();
    const link = await diagnose();
    state.set({ ...state.value, link });
    if (link === 'gone') setTimeout(follow, RETRY_MS);
  });
}
