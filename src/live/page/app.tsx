import { useEffect } from 'preact/hooks';
import { Banners } from './banners.js';
import { ChatPane } from './chat/pane.js';
import { address, placeAt } from './data/address.js';
import { useCell } from './data/cell.js';
import { loadChat, state } from './data/feed.js';
import { SceneContext, type Scene } from './data/scene.js';
import type { State } from './data/state.js';
import { complain, Toast } from './parts/toast.js';
import { Stage } from './phone/stage.js';
import { Sidebar } from './sidebar.js';

function useChosen({ link, overview, chats, tasks }: State): Scene | undefined {
  const { phone, chat } = placeAt(useCell(address), overview?.phones ?? [], chats ?? []);
  const isOnline = link === 'open';
  useEffect(() => {
    if (chat && isOnline) loadChat(chat.id).catch(complain);
  }, [chat?.id, isOnline]);
  if (!overview || !chats || !phone) return undefined;
  return { overview, chats, phone, chat, tasks: chat ? tasks.get(chat.id) : [], isOnline };
}

function titleOf({ chats, chat, phone }: Scene): string {
  const call = chats.some(({ needsAnswer }) => needsAnswer) ? 'Needs you · ' : '';
  return `${call}${chat?.title || phone.name} · Live`;
}

export function App() {
  const current = useCell(state);
  const scene = useChosen(current);
  const title = scene ? titleOf(scene) : 'Live';
  useEffect(() => void (document.title = title), [title]);
  return (
    <SceneContext.Provider value={scene}>
      <section class="banner" aria-label="Notices">
        <Banners link={current.link} pause={current.overview?.pause} />
      </section>
      {scene ? (
        <div class={scene.isOnline ? 'workspace' : 'workspace offline'}>
          <Sidebar />
          <main>
            <Stage />
            <ChatPane />
          </main>
        </div>
      ) : (
        <main class="splash">
          <h1>Live</h1>
          {current.link === 'opening' && <p>Connecting…</p>}
        </main>
      )}
      <Toast />
    </SceneContext.Provider>
  );
}
