// The address says what is shown, so that a reload and the browser's Back keep it.
import type { ChatSummary, PhoneSummary } from '../../shapes.js';
import { Cell } from './cell.js';

/** With no chat, the next goal opens one. */
export interface Address {
  phone?: string | undefined;
  chat?: string | undefined;
}

function read(): Address {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { phone: fields.get('phone') ?? undefined, chat: fields.get('chat') ?? undefined };
}

export const address = new Cell(read());
addEventListener('hashchange', () => address.set(read()));

export function hrefOf({ phone, chat }: Address): string {
  return `#${new URLSearchParams({ ...(phone && { phone }), ...(chat && { chat }) })}`;
}

export function go(to: Address): void {
  location.hash = hrefOf(to);
  address.set(to);
}

/** What the address names may have been deleted, or have left the pool. */
export function placeAt(wanted: Address, phones: PhoneSummary[], chats: ChatSummary[]) {
  const named = chats.find(({ id }) => id === wanted.chat);
  const phone =
    phones.find(({ name }) => name === (named?.phone ?? wanted.phone)) ??
    phones.find(({ viewOnly }) => !viewOnly) ??
    phones[0];
  return { phone, chat: named?.phone === phone?.name ? named : undefined };
}
