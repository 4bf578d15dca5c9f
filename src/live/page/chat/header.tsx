import { useState } from 'preact/hooks';
import { Figures } from '../../../player/page/view/usage.js';
import type { ChatSummary } from '../../shapes.js';
import { api, urls } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { isSavable, isUnderWay } from '../data/tasks.js';
import { Button } from '../parts/button.js';
import { Confirm } from '../parts/dialog.js';
import { Icon } from '../parts/icon.js';
import { SaveDialog } from '../save/dialog.js';

function Actions({ chat }: { chat: ChatSummary }) {
  const { overview, tasks = [] } = useScene();
  const [dialog, setDialog] = useState<'save' | 'start-over'>();
  const close = () => setDialog(undefined);
  const busy = tasks.some(isUnderWay) ? 'Wait for the task to end, or stop it' : undefined;
  const unsavable = busy ?? (tasks.some(isSavable) ? undefined : 'A goal must pass first');
  return (
    <div class="chat-actions">
      {!overview.pause && (
        <Button look="quiet" icon="replayed" isOff={!!busy} title={busy} onClick={() => setDialog('start-over')}>
          Start over
        </Button>
      )}
      <a class="button quiet" href={urls.replay(chat.id)} target="_blank" rel="noreferrer">
        <Icon name="play" />
        <span>Replay this chat</span>
      </a>
      <Button icon="code" isOff={!!unsavable} title={unsavable} onClick={() => setDialog('save')}>
        Save as a test
      </Button>
      {dialog === 'save' && <SaveDialog chat={chat.id} tasks={tasks} onClose={close} />}
      {dialog === 'start-over' && (
        <Confirm title="Start over?" verb="Reset the app" does={() => api.startOver(chat.id)} onClose={close}>
          The app is reset, as before a test. The chat stays, and a test that you save will begin here.
        </Confirm>
      )}
    </div>
  );
}

export function ChatHeader() {
  const { overview, chat, tasks = [] } = useScene();
  const worked = tasks.reduce((sum, task) => sum + task.worked, 0);
  return (
    <div class="chat-header">
      <h2 dir="auto">{chat?.title || 'New chat'}</h2>
      {chat && tasks.length > 0 && (
        <>
          <Actions chat={chat} />
          <Figures usage={chat.usage} limits={overview.limits} elapsed={worked} />
        </>
      )}
    </div>
  );
}
