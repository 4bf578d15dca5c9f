import { useState } from 'preact/hooks';
import type { Gesture } from '../../../agent/companion/companion.js';
import { useAttempt } from '../hooks/attempt.js';
import { Action, Button } from '../parts/button.js';
import { Field, Form, Problem, Switch } from '../parts/form.js';

interface HandProps {
  help: string;
  send: (gesture: Gesture) => Promise<void>;
  handBack: (note: string | undefined) => Promise<void>;
}

function Typing({ send }: Pick<HandProps, 'send'>) {
  const [text, setText] = useState('');
  const [secret, setSecret] = useState(false);
  const { isBusy, error, run } = useAttempt();
  const type = () => run(() => send({ do: 'type', text, secret }).then(() => setText('')));
  return (
    <Form class="inline" onSubmit={type}>
      <Field
        label="Text to type"
        placeholder="Text for the field"
        hidesLabel
        isRequired
        isSecret={secret}
        value={text}
        onInput={setText}
      />
      <Switch isOn={secret} onChange={setSecret}>
        Secret
      </Switch>
      <Button isBusy={isBusy}>Type</Button>
      <Problem text={error} />
    </Form>
  );
}

function HandBack({ handBack }: Pick<HandProps, 'handBack'>) {
  const [note, setNote] = useState('');
  const { isBusy, error, run } = useAttempt();
  return (
    <Form class="inline hand-back" onSubmit={() => run(() => handBack(note.trim() || undefined))}>
      <Field label="Note for the agent" placeholder="A note for the agent" hidesLabel value={note} onInput={setNote} />
      <Button look="primary" isBusy={isBusy}>
        Hand back
      </Button>
      <Problem text={error} />
    </Form>
  );
}

/** What a person who has the phone cannot do on its picture. */
export function HandControls({ help, send, handBack }: HandProps) {
  return (
    <div class="hand">
      <p id={help} class="hint">
        <span class="for-mouse">Click to tap, hold to long-press, drag or scroll to swipe.</span>{' '}
        <span class="for-keys">
          Arrows move the pointer and Enter taps. With Shift, arrows swipe and Enter long-presses.
        </span>
      </p>
      <div class="keys">
        <Action icon="previous" does={() => send({ do: 'back' })}>
          Back
        </Action>
        <Action icon="home" does={() => send({ do: 'home' })}>
          Home
        </Action>
        <Action icon="enter" does={() => send({ do: 'press', key: 'enter' })}>
          Enter
        </Action>
        <Action icon="play" title="Bring the app under test to the front" does={() => send({ do: 'launch' })}>
          App
        </Action>
      </div>
      <Typing send={send} />
      <HandBack handBack={handBack} />
    </div>
  );
}
