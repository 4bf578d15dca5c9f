import { useNow } from '../hooks/now.js';
import { Action } from '../parts/button.js';
import { Icon } from '../parts/icon.js';
import type { ReplyProps } from './reply.js';

function TimeLeft({ until }: { until: string }) {
  const seconds = Math.max(0, Math.floor((Date.parse(until) - useNow()) / 1000));
  return (
    <span class="time-left" role="timer">
      <Icon name="clock" />
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')} left
    </span>
  );
}

export function ApprovalReply({ card, answer }: ReplyProps<'approval'>) {
  return (
    <>
      <p class="hint">
        A yes covers every risky step in <code>{card.app}</code> for the rest of this chat.
      </p>
      <div class="choices">
        <Action look="primary" does={() => answer({ approved: true })}>
          Approve
        </Action>
        <Action does={() => answer({ approved: false })}>Decline</Action>
        <TimeLeft until={card.expires} />
      </div>
    </>
  );
}
