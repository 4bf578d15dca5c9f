import type { Answer } from '../../live.js';
import type { Card, LiveTask, PhoneSummary } from '../../shapes.js';
import { useScene } from '../data/scene.js';

export interface ReplyProps<Kind extends Card['kind'] = Card['kind']> {
  card: Card & { kind: Kind };
  task: LiveTask;
  answer: (answer: Answer) => Promise<unknown>;
}

/** In a goal for several phones, it need not be the chat's own. */
export function usePhoneOf(card: Card): PhoneSummary {
  const { overview, phone } = useScene();
  return overview.phones.find(({ name }) => name === card.phone) ?? phone;
}
