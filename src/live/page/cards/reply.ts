import type { Answer } from '../../live.js';
import type { Card, LiveTask } from '../../shapes.js';

export interface ReplyProps<Kind extends Card['kind'] = Card['kind']> {
  card: Card & { kind: Kind };
  task: LiveTask;
  answer: (answer: Answer) => Promise<unknown>;
}
