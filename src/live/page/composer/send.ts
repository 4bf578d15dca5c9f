import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.js';
import { go } from '../data/address.js';
import { api } from '../data/api.js';
import { loadChat, state } from '../data/feed.js';
import { useScene } from '../data/scene.js';
import { currentGoal } from '../data/tasks.js';
import { useInOrder } from '../hooks/in-order.js';
import { complain } from '../parts/toast.js';
import { BLANK, bodyOf, draft, edit, sent, type Draft } from './draft.js';
import { joined } from './files.js';

/** Puts back what could not be sent, ahead of anything that has been written since. */
function restore(unsent: Draft): void {
  const { text, files, values } = draft.value;
  edit({
    text: [unsent.text, text].filter(Boolean).join('\n'),
    files: joined(unsent.files, files),
    values: new Map([...unsent.values, ...values]),
    phones: unsent.phones,
  });
}

/** Sends the draft as a goal, or as a message to the one that runs. The composer is free again at once. */
export function useSend(): { send: () => void; error: string | undefined } {
  const scene = useScene();
  const phone = scene.phone.name;
  const [error, setError] = useState<string>();
  const inOrder = useInOrder();
  /** The chat that a goal on its way will open, so that words sent right after it follow it there. */
  const opening = useRef<Promise<string | undefined> | undefined>(undefined);

  async function deliver(written: Draft, chat: string | undefined, canJoin: boolean): Promise<string> {
    const running = currentGoal((chat && state.value.tasks.get(chat)) || []);
    if (running && canJoin) return (await api.steer(running.id, written.text.trim())).chat;
    const task = await api.start({ ...(await bodyOf(written, phone)), ...(chat ? { chat } : { phone }) });
    await loadChat(task.chat).catch(complain);
    if (!chat) go({ phone, chat: task.chat });
    return task.chat;
  }

  function send(): void {
    const isMessage = !!currentGoal(scene.tasks ?? []);
    const written = isMessage ? { ...draft.value, files: [] } : draft.value;
    // A message takes no files or values, so a goal that has some waits in line, even if another has begun meanwhile.
    const canJoin = isMessage || (written.files.length === 0 && written.values.size === 0);
    const chat = scene.chat?.id ?? opening.current;
    edit(isMessage ? { text: '' } : BLANK);
    setError(undefined);
    sent.set(written.text);
    const delivery = inOrder(async () => deliver(written, await chat, canJoin)).catch((thrown: unknown) => {
      restore(written);
      setError(messageOf(thrown));
      return undefined;
    });
    if (!chat) opening.current = delivery.finally(() => (opening.current = undefined));
  }

  return { send, error };
}
