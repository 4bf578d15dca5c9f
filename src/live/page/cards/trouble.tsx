import { CHOICES } from '../../live.js';
import { api } from '../data/api.js';
import { Action } from '../parts/button.js';
import { TakeOver } from '../phone/take-over.js';
import { usePhoneOf, type ReplyProps } from './reply.js';

export function TroubleReply({ card, task, answer }: ReplyProps<'stuck' | 'frozen'>) {
  return (
    <div class="choices">
      <Action does={() => answer({ choice: 'skip' })}>{CHOICES.skip}</Action>
      <Action does={() => answer({ choice: 'again' })}>{CHOICES.again}</Action>
      <Action does={() => api.cancel(task.id)}>Stop</Action>
      <TakeOver phone={usePhoneOf(card)} />
    </div>
  );
}

export function LockedReply({ card }: ReplyProps<'locked'>) {
  return (
    <div class="choices">
      <TakeOver phone={usePhoneOf(card)} />
    </div>
  );
}
