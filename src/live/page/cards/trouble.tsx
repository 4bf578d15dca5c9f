import { api } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { Action } from '../parts/button.js';
import { TakeOver } from '../phone/take-over.js';
import type { ReplyProps } from './reply.js';

export function TroubleReply({ task, answer }: ReplyProps<'stuck' | 'frozen'>) {
  const { overview, phone } = useScene();
  const troubled = overview.phones.find(({ name }) => name === task.steps.at(-1)?.phone) ?? phone;
  return (
    <div class="choices">
      <Action does={() => answer({ choice: 'skip' })}>Skip this step</Action>
      <Action does={() => answer({ choice: 'again' })}>Ask again</Action>
      <Action does={() => api.cancel(task.id)}>Stop</Action>
      <TakeOver phone={troubled} />
    </div>
  );
}

export function LockedReply() {
  return (
    <div class="choices">
      <TakeOver phone={useScene().phone} />
      <p class="hint">This card closes by itself once the phone is unlocked.</p>
    </div>
  );
}
