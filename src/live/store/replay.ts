import { playerPage } from '../../player/index.js';
import type { ChatStore, StoredChat } from './store.js';

/** A chat in the player, as HTML. It does without the pictures that the retention has removed. */
export async function replayPage({ chat, record }: StoredChat, store: ChatStore): Promise<string> {
  const entries = record.goals.flatMap(({ steps, findings }) => [...steps, ...findings]);
  const pictures = new Map<string, Buffer>();
  for (const name of new Set(entries.flatMap(({ picture }) => picture ?? []))) {
    const jpeg = await store.picture(chat.id, name);
    if (jpeg) pictures.set(name, jpeg);
  }
  return playerPage({ title: chat.title, record, pictures });
}
