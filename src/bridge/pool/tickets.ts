// A ticket is a file that never changes, and a socket on which its owner listens. The system accepts a connection for
// a process that is busy or paused, and refuses one the moment that it dies, so no timeout has to guess which it is.
// No name is used twice, so anyone may clear a dead ticket away without the risk of removing a newer one.
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import path from 'node:path';
import { z } from 'zod/v4';
import { newId } from '../../core/id.js';
import { removePoolFile, makePoolFolder, readPoolFile, poolFolder, writePoolFile, unusableFolder } from './folder.js';

const ticketSchema = z.object({
  kind: z.enum(['wait', 'hold']),
  /** Shared by a wait and the hold that it leads to. */
  turn: z.string(),
  owner: z.string(),
  since: z.number(),
  /** What is held, or what would do, with the best first. */
  keys: z.array(z.string()),
  count: z.number(),
});
export type Ticket = z.output<typeof ticketSchema>;

const SUFFIX = '.ticket';
const GONE = ['ECONNREFUSED', 'ENOENT'];

/** A connection stays open until its ticket ends. One for each look would fill the backlog of a paused owner. */
const watched = new Map<string, Promise<boolean>>();

function addressOf(id: string): string {
  return process.platform === 'win32' ? String.raw`\\.\pipe\pma-pool-` + id : path.join(poolFolder(), `${id}.sock`);
}

/** Resolves to a function that takes the ticket down. */
export async function post(ticket: Ticket): Promise<() => Promise<void>> {
  const id = newId();
  const watchers = new Set<Socket>();
  const server = createServer((socket) => {
    watchers.add(socket);
    socket.on('error', () => {}).on('close', () => watchers.delete(socket));
    socket.unref().resume();
  }).unref();
  const remove = async () => {
    await removePoolFile(id + SUFFIX);
    server.close();
    for (const socket of watchers) socket.destroy();
  };
  try {
    await makePoolFolder();
    await once(server.listen({ path: addressOf(id), readableAll: true, writableAll: true }), 'listening');
    await writePoolFile(id + SUFFIX, ticket);
    return remove;
  } catch (error) {
    await remove();
    throw unusableFolder(error);
  }
}

/** The tickets of all living processes, the oldest first. */
export async function readTickets(): Promise<Ticket[]> {
  const names = await readdir(poolFolder()).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw unusableFolder(error);
  });
  const ids = names.filter((name) => name.endsWith(SUFFIX)).map((name) => path.basename(name, SUFFIX));
  const tickets = await Promise.all(ids.map(readTicket));
  return tickets.filter((ticket) => !!ticket).sort((a, b) => a.since - b.since || (a.turn < b.turn ? -1 : 1));
}

async function readTicket(id: string): Promise<Ticket | undefined> {
  if (!watched.has(id)) watched.set(id, watch(id));
  if (await watched.get(id)) return readPoolFile(id + SUFFIX, ticketSchema);
  await Promise.all([removePoolFile(id + SUFFIX), removePoolFile(`${id}.sock`)]);
  return undefined;
}

function watch(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(addressOf(id));
    socket.on('connect', () => {
      socket.unref().resume();
      resolve(true);
    });
    socket.on('error', ({ code = '' }: NodeJS.ErrnoException) => resolve(!GONE.includes(code)));
    socket.on('close', () => watched.delete(id));
  });
}
