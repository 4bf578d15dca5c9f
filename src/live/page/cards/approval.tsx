import type { Risk } from '../../../core/risk.js';
import { Fact } from '../../../player/page/view/parts.js';
import { useNow } from '../hooks/now.js';
import { Action } from '../parts/button.js';
import { Icon } from '../parts/icon.js';
import type { ReplyProps } from './reply.js';

const RISKS: Record<Risk, string> = {
  pay: 'It may spend money',
  delete: 'It may delete something',
  send: 'It may send something',
  account: 'It may change an account',
};

function TimeLeft({ until }: { until: string }) {
  const seconds = Math.max(0, Math.floor((Date.parse(until) - useNow()) / 1000));
  return (
    <span class="time-left" role="timer">
      <Icon name="clock" />
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')} left
    </span>
  );
}

export function ApprovalFacts({ card }: Pick<ReplyProps<'approval'>, 'card'>) {
  return (
    <dl class="facts">
      <Fact label="Risk">{RISKS[card.risk]}</Fact>
      <Fact label="App">{card.app}</Fact>
    </dl>
  );
}

export function ApprovalReply({ card, answer }: ReplyProps<'approval'>) {
  return (
    <>
      <p class="hint">A yes covers this app for this chat.</p>
      <div class="choices">
        <Action look="primary" does={() => answer({ approved: true })}>
          Approve
        </Action>
        <Action does={() => answer({ approved: false })}>Deny</Action>
        <TimeLeft until={card.expires} />
      </div>
    </>
  );
}
