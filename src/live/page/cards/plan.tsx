import { useState } from 'preact/hooks';
import { Verbatim } from '../../../player/page/view/parts.js';
import { CHOICES } from '../../live.js';
import { useAttempt } from '../hooks/attempt.js';
import { Action, Button } from '../parts/button.js';
import { Field, Form, Problem } from '../parts/form.js';
import { PhoneBadge } from '../phone/status.js';
import type { ReplyProps } from './reply.js';

export function PlanSteps({ card }: Pick<ReplyProps<'plan'>, 'card'>) {
  return (
    <>
      <ol class="plan-steps">
        {card.steps.map(({ phone, goal, gives }) => (
          <li>
            <PhoneBadge name={phone} /> <bdi>{goal}</bdi>{' '}
            {gives && (
              <span class="hint">
                gives <code>{gives}</code>
              </span>
            )}
          </li>
        ))}
      </ol>
      <details>
        <summary>As a workflow file</summary>
        <Verbatim>{card.yaml}</Verbatim>
      </details>
    </>
  );
}

function Change({ answer, onCancel }: Pick<ReplyProps, 'answer'> & { onCancel: () => void }) {
  const [text, setText] = useState('');
  const { isBusy, error, run } = useAttempt();
  return (
    <Form class="inline" onSubmit={() => run(() => answer({ choice: 'change', text }))}>
      <Field
        label="What should change?"
        placeholder="What should change?"
        hidesLabel
        isRequired
        takesFocus
        value={text}
        onInput={setText}
      />
      <Button look="primary" isBusy={isBusy}>
        Plan again
      </Button>
      <Button onClick={onCancel}>Cancel</Button>
      <Problem text={error} />
    </Form>
  );
}

export function PlanReply({ answer }: ReplyProps<'plan'>) {
  const [isChanging, setChanging] = useState(false);
  if (isChanging) return <Change answer={answer} onCancel={() => setChanging(false)} />;
  return (
    <div class="choices">
      <Action look="primary" does={() => answer({ choice: 'start' })}>
        {CHOICES.start}
      </Action>
      <Button onClick={() => setChanging(true)}>Change</Button>
      <Action does={() => answer({ choice: 'decline' })}>{CHOICES.decline}</Action>
    </div>
  );
}
