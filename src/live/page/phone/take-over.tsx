import type { PhoneSummary } from '../../shapes.js';
import { go } from '../data/address.js';
import { api } from '../data/api.js';
import { loadChat } from '../data/feed.js';
import { useScene } from '../data/scene.js';
import { Action } from '../parts/button.js';

export function TakeOver({ phone }: { phone: PhoneSummary }) {
  const { chat } = useScene();
  const openChat = async () => {
    const { id } = await api.openChat(phone.name);
    await loadChat(id);
    go({ phone: phone.name, chat: id });
    return id;
  };
  const takeOver = async () => {
    // While a goal runs, the gestures join it. Otherwise they need a chat of this phone to be kept in.
    if (phone.status === 'working') return api.takeOver(phone.name);
    return api.takeOver(phone.name, chat?.phone === phone.name ? chat.id : await openChat());
  };
  return (
    <Action icon="pointer" isOff={phone.status === 'manual'} does={takeOver}>
      Take over
    </Action>
  );
}
