import type { Ticket } from './tickets.js';

/** A claim posts its keys one by one, and the rest are kept for it until it has them all. */
function waiters(tickets: Ticket[]): Ticket[] {
  return tickets.flatMap((ticket) => {
    if (ticket.kind === 'hold') return [];
    const held = tickets.flatMap(({ kind, turn, keys }) => (kind === 'hold' && turn === ticket.turn ? keys : []));
    return held.length < ticket.count ? { ...ticket, count: ticket.count - held.length } : [];
  });
}

/** Those who hold any of these keys. */
export function holders(tickets: Ticket[], keys: string[]): Ticket[] {
  return tickets.filter((ticket) => ticket.kind === 'hold' && ticket.keys.some((key) => keys.includes(key)));
}

/**
 * What each waiter may take now, by its turn. All who read the same tickets, the oldest first, come to the same answer.
 * A waiter that needs several has the free ones kept for it, or those who need one would starve it.
 */
export function allot(tickets: Ticket[]): Map<string, string[]> {
  const taken = new Set(tickets.flatMap(({ kind, keys }) => (kind === 'hold' ? keys : [])));
  const shares = new Map<string, string[]>();
  for (const { turn, keys, count } of waiters(tickets)) {
    const share = keys.filter((key) => !taken.has(key)).slice(0, count);
    for (const key of share) taken.add(key);
    if (share.length === count) shares.set(turn, share);
  }
  return shares;
}

/** Whether someone could use one of these keys, and cannot be served from the free ones. */
export function isWanted(tickets: Ticket[], keys: string[]): boolean {
  const shares = allot(tickets);
  return waiters(tickets).some((waiter) => !shares.has(waiter.turn) && waiter.keys.some((key) => keys.includes(key)));
}
