import type { Answer } from '../../live.js';
import type { Card, LiveTask } from '../../shapes.js';
import { api } from '../data/api.js';
import { useFocusWhenIdle } from '../focus.js';
import { Icon, type IconName } from '../parts/icon.js';
import { PhoneBadge } from '../phone/status.js';
import { ApprovalReply } from './approval.js';
import { PlanReply, PlanSteps } from './plan.js';
import { QuestionReply, SignInReply } from './question.js';
import type { ReplyProps } from './reply.js';
import { LockedReply, TroubleReply } from './trouble.js';

const KINDS: Record<Card['kind'], { title: string; icon: IconName }> = {
  question: { title: 'The agent has a question', icon: 'question' },
  'sign-in': { title: 'The app asks for a sign-in', icon: 'person' },
  locked: { title: 'The phone is locked', icon: 'lock' },
  approval: { title: 'This needs your approval', icon: 'shield' },
  stuck: { title: 'The agent is stuck', icon: 'warning' },
  frozen: { title: 'The screen is frozen', icon: 'warning' },
  plan: { title: 'A plan for several phones', icon: 'list' },
};

const ENDS = { answered: 'Answered', expired: 'Expired', closed: 'Closed' };

function Reply({ card, ...rest }: ReplyProps) {
  switch (card.kind) {
    case 'question':
      return <QuestionReply card={card} {...rest} />;
    case 'sign-in':
      return <SignInReply card={card} {...rest} />;
    case 'locked':
      return <LockedReply card={card} {...rest} />;
    case 'approval':
      return <ApprovalReply card={card} {...rest} />;
    case 'stuck':
    case 'frozen':
      return <TroubleReply card={card} {...rest} />;
    case 'plan':
      return <PlanReply card={card} {...rest} />;
  }
}

export function CardView({ card, task }: { card: Card; task: LiveTask }) {
  const { title, icon } = KINDS[card.kind];
  const isOpen = card.status === 'open';
  const answer = (given: Answer) => api.answer(task.id, card.id, given);
  return (
    <li>
      <div
        ref={useFocusWhenIdle<HTMLDivElement>(isOpen)}
        class={isOpen ? 'card open' : 'card'}
        role="group"
        aria-label={title}
        tabIndex={isOpen ? -1 : undefined}
        // Anew once it is closed, so that the focus is lost with it and goes home.
        key={isOpen}
      >
        <div class="card-title">
          <Icon name={icon} />
          <h4>{title}</h4>
          {task.kind === 'workflow' && card.phone && <PhoneBadge name={card.phone} />}
          {card.status !== 'open' && <span class="badge neutral">{ENDS[card.status]}</span>}
        </div>
        <p class="prose" dir="auto">
          {card.text}
        </p>
        {card.kind === 'plan' && <PlanSteps card={card} />}
        {isOpen && <Reply card={card} task={task} answer={answer} />}
        {card.answer && (
          <p class="given prose" dir="auto">
            {card.answer}
          </p>
        )}
      </div>
    </li>
  );
}
