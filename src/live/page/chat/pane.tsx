import { Composer } from '../composer/composer.js';
import { useScene } from '../data/scene.js';
import { Notice } from '../parts/notice.js';
import { ViewOnly } from '../phone/view-only.js';
import { Activity, Announcer } from './activity.js';
import { ChatHeader } from './header.js';
import { Transcript } from './transcript.js';

const CAPPED = 'Paused for today';

export function ChatPane() {
  const { overview, phone, chat } = useScene();
  if (phone.viewOnly) return <ViewOnly key={phone.name} />;
  return (
    <section class="chat" aria-label="Chat">
      <ChatHeader key={`header ${chat?.id}`} />
      <Transcript key={`transcript ${chat?.id}`} />
      <div class="dock">
        {overview.capped && (
          <Notice tone="healed" icon="pause" title={CAPPED}>
            {overview.capped.replace(`${CAPPED}: `, '')}
          </Notice>
        )}
        {!overview.model && (
          <Notice tone="neutral" icon="model" title="No model can be called">
            Recorded goals still replay, and you can take over. For new goals, set <code>OPENAI_API_KEY</code> and start
            again.
          </Notice>
        )}
        <Activity />
        <Composer />
      </div>
      <Announcer />
    </section>
  );
}
