import { useRef, useState } from 'preact/hooks';
import type { ChatSummary, PhoneSummary } from '../shapes.js';
import { go, hrefOf } from './data/address.js';
import { api } from './data/api.js';
import { useScene } from './data/scene.js';
import { focusHome } from './focus.js';
import { Button } from './parts/button.js';
import { Confirm } from './parts/dialog.js';
import { IconButton } from './parts/icon-button.js';
import { Icon } from './parts/icon.js';
import { PhoneStatus } from './phone/status.js';

function Call() {
  return <span class="badge healed">Needs you</span>;
}

function when(moment: string): string {
  const date = new Date(moment);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

function PhoneRow({ phone }: { phone: PhoneSummary }) {
  const scene = useScene();
  const chats = scene.chats.filter((chat) => chat.phone === phone.name);
  const calling = chats.find(({ needsAnswer }) => needsAnswer);
  const isChosen = phone.name === scene.phone.name;
  const chat = calling ?? (isChosen ? scene.chat : chats[0]);
  return (
    <li class="row">
      <a href={hrefOf({ phone: phone.name, chat: chat?.id })} aria-current={isChosen}>
        <Icon name={phone.viewOnly ? 'seen' : 'phone'} />
        <span class="row-text">
          <b dir="auto">{phone.name}</b>
          <small>
            <PhoneStatus phone={phone} />
            {phone.viewOnly && scene.isOnline && ' · View only'}
          </small>
        </span>
        {calling && !isChosen && <Call />}
      </a>
    </li>
  );
}

function ChatRow({ chat }: { chat: ChatSummary }) {
  const [isAsking, setAsking] = useState(false);
  const title = chat.title || 'New chat';
  return (
    <li class="row">
      <a href={hrefOf({ phone: chat.phone, chat: chat.id })} aria-current={chat.id === useScene().chat?.id}>
        <span class="row-text">
          <span dir="auto">{title}</span>
          <small>{chat.needsAnswer ? <Call /> : when(chat.updated)}</small>
        </span>
      </a>
      <IconButton icon="trash" label={`Delete chat: ${title}`} onClick={() => setAsking(true)} />
      {isAsking && (
        <Confirm
          title="Delete this chat?"
          verb="Delete"
          does={() => api.deleteChat(chat.id)}
          onClose={() => setAsking(false)}
        >
          “{title}” goes for good, with its pictures and files. Tests that were saved from it stay.
        </Confirm>
      )}
    </li>
  );
}

function Chats({ onNew }: { onNew: () => void }) {
  const { phone, chats } = useScene();
  const own = chats.filter((chat) => chat.phone === phone.name);
  return (
    <>
      <div class="list-title">
        <h2>Chats</h2>
        <Button look="quiet" icon="plus" onClick={onNew}>
          New chat
        </Button>
      </div>
      <ol aria-label="Chats">
        {own.map((chat) => (
          <ChatRow key={chat.id} chat={chat} />
        ))}
      </ol>
      {!own.length && <p class="hint">None on this phone yet.</p>}
    </>
  );
}

/** On a narrow page its lists fold into a menu. */
export function Sidebar() {
  const { overview, phone, chats } = useScene();
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLButtonElement>(null);
  const arrive = () => {
    setOpen(false);
    focusHome();
  };
  const startChat = () => {
    go({ phone: phone.name });
    arrive();
  };
  const closeOnEscape = ({ key, target }: KeyboardEvent) => {
    if (key !== 'Escape' || !isOpen || (target as Element).closest('dialog')) return;
    setOpen(false);
    menu.current?.focus();
  };
  return (
    <header class={isOpen ? 'sidebar open' : 'sidebar'} onKeyDown={closeOnEscape}>
      <div class="brand">
        <span class="logo">
          <Icon name="phone" />
        </span>
        <h1>Live</h1>
        <span class="project" dir="auto">
          {overview.project}
        </span>
        <button ref={menu} class="button menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="menu" />
          Phones and chats
          {chats.some(({ needsAnswer }) => needsAnswer) && <i class="dot healed" />}
        </button>
      </div>
      <nav aria-label="Phones and chats" onClick={({ target }) => (target as Element).closest('a') && arrive()}>
        <div class="list-title">
          <h2>Phones</h2>
        </div>
        <ol aria-label="Phones">
          {overview.phones.map((each) => (
            <PhoneRow key={each.name} phone={each} />
          ))}
        </ol>
        {!phone.viewOnly && <Chats onNew={startChat} />}
      </nav>
      <p class="model-name">
        <Icon name="model" />
        <bdi>{overview.model ?? 'No model'}</bdi>
      </p>
    </header>
  );
}
