import { useLayoutEffect } from 'preact/hooks';
import { openCard, openSignIn } from '../../progress.js';
import type { Card, LiveTask } from '../../shapes.js';
import { useCell } from '../data/cell.js';
import { useScene } from '../data/scene.js';
import { currentGoal } from '../data/tasks.js';
import { useFocusWhenIdle } from '../focus.js';
import { Button } from '../parts/button.js';
import { Form, Problem } from '../parts/form.js';
import { attach, AttachButton, Attachments, useDrop } from './attachments.js';
import { draft, edit } from './draft.js';
import { faultOf } from './files.js';
import { EffortChoice, FurtherPhones, Values } from './options.js';
import { useSend } from './send.js';

const TAKEN_AS: Partial<Record<Card['kind'], string>> = {
  question: 'It answers the question.',
  plan: 'It changes the plan.',
  'sign-in': 'Sign in on the card. No message is sent until then.',
};

/** What becomes of a message that is sent now. */
function fateOf(goal: LiveTask): string {
  const card = openSignIn(goal) ?? openCard(goal);
  return (card && TAKEN_AS[card.kind]) ?? 'It is read at the next step.';
}

function onPaste(event: ClipboardEvent): void {
  // Text that is copied from a document often comes with a picture of itself.
  if (!event.clipboardData?.files.length || event.clipboardData.types.includes('text/plain')) return;
  event.preventDefault();
  attach(event.clipboardData.files);
}

function Words({ text, isMessage, onEnter }: { text: string; isMessage: boolean; onEnter: () => void }) {
  const ref = useFocusWhenIdle<HTMLTextAreaElement>(true);
  useLayoutEffect(() => {
    const area = ref.current;
    if (!area) return;
    area.style.height = '';
    if (text) area.style.height = `${area.scrollHeight}px`;
  }, [text]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onEnter();
  };
  return (
    <textarea
      ref={ref}
      data-home
      rows={1}
      dir="auto"
      aria-label={isMessage ? 'Message' : 'Goal'}
      placeholder={isMessage ? 'Send the agent a message' : 'Describe a goal'}
      value={text}
      onInput={({ currentTarget }) => edit({ text: currentTarget.value })}
      {...{ onKeyDown, onPaste }}
    />
  );
}

export function Composer() {
  const written = useCell(draft);
  const goal = currentGoal(useScene().tasks ?? []);
  const isMessage = !!goal;
  const { send, error } = useSend();
  const isReady = () => !!draft.value.text.trim() && (isMessage || !faultOf(draft.value.files));
  const submit = () => isReady() && send();
  return (
    <Form class={useDrop() ? 'composer dropping' : 'composer'} label="Composer" onSubmit={submit}>
      <Words text={written.text} isMessage={isMessage} onEnter={submit} />
      {!isMessage && <Values written={written} />}
      <Attachments files={written.files} areHeld={isMessage} />
      <Problem text={error} />
      <div class="composer-bar">
        {goal ? (
          <p class="hint">{fateOf(goal)}</p>
        ) : (
          <div class="options">
            <AttachButton />
            <EffortChoice effort={written.effort} />
            <FurtherPhones phones={written.phones} />
          </div>
        )}
        <Button look="primary" icon="send" isOff={!isReady()} title="Enter sends. Shift+Enter starts a new line.">
          Send
        </Button>
      </div>
    </Form>
  );
}
