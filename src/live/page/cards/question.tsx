import { useState } from 'preact/hooks';
import { useAttempt } from '../hooks/attempt.js';
import { Button } from '../parts/button.js';
import { Field, Form, Problem } from '../parts/form.js';
import { TakeOver } from '../phone/take-over.js';
import { usePhoneOf, type ReplyProps } from './reply.js';

export function QuestionReply({ answer }: ReplyProps<'question'>) {
  const [text, setText] = useState('');
  const { isBusy, error, run } = useAttempt();
  return (
    <Form class="inline" onSubmit={() => run(() => answer({ text }))}>
      <Field label="Your answer" placeholder="Your answer" hidesLabel isRequired value={text} onInput={setText} />
      <Button look="primary" isBusy={isBusy}>
        Answer
      </Button>
      <Problem text={error} />
    </Form>
  );
}

export function SignInReply({ card, answer }: ReplyProps<'sign-in'>) {
  const phone = usePhoneOf(card);
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const { isBusy, error, run } = useAttempt();
  return (
    <Form class="stack" onSubmit={() => run(() => answer({ fields: Object.fromEntries(values) }))}>
      <div class="fields">
        {card.fields.map((label) => (
          <Field
            label={label}
            isSecret
            isRequired
            value={values.get(label) ?? ''}
            onInput={(value) => setValues((old) => new Map(old).set(label, value))}
          />
        ))}
      </div>
      <p class="hint">These are secrets. They are typed into the app, and no model, picture or file gets them.</p>
      <Problem text={error} />
      <div class="choices">
        <Button look="primary" isBusy={isBusy}>
          Sign in
        </Button>
        <TakeOver phone={phone} />
      </div>
    </Form>
  );
}
