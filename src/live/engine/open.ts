import type { Model } from '../../model/model.js';
import type { Live } from '../live.js';
import { ChatStore } from '../store/store.js';
import type { Venue } from '../venue.js';
import { Engine } from './engine.js';

async function actorOf({ around: { models }, flows }: Venue): Promise<Model | undefined> {
  return flows.mode !== 'replay' && models.canCall(undefined) ? models.get('actor', undefined) : undefined;
}

/** Loads the chats. No phone is started until it is needed. */
export async function openLive(venue: Venue): Promise<Live> {
  const model = await actorOf(venue);
  const engine = new Engine({ venue, model, store: await ChatStore.open(venue.folder, venue.retention) });
  await engine.cap.check();
  return engine;
}
