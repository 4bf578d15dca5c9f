import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { createServer } from 'node:net';
import { DeviceError } from '../../core/errors.js';

const HOST = '127.0.0.1';
/** Below the ports that any system hands out at random, and below those of the pool's phones. */
const RANGE = { first: 11_000, count: 10_000 };
/** Time enough for a server to start, and then its browser's driver. */
const RESERVED_FOR = 180_000;

/**
 * A free port for a program that will take seconds to listen on it. One from the system could go to another program
 * meanwhile, or to another worker.
 */
export async function sparePort({ first, count } = RANGE): Promise<number> {
  const start = randomInt(count);
  for (let tried = 0; tried < count; tried++) {
    const port = first + ((start + tried) % count);
    if ((await reserve(port)) && (await canListen(port))) return port;
  }
  throw new DeviceError(`No port from ${first} to ${first + count - 1} is free on ${HOST}. Stop what listens there.`);
}

export function canListen(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().on('error', () => resolve(false));
    server.listen(port, HOST, () => server.close(() => resolve(true)));
  });
}

/** Holds the UDP port of the same number. That keeps other workers off, leaves TCP free, and ends with this process. */
function reserve(port: number): Promise<boolean> {
  const socket = createSocket('udp4').unref();
  return new Promise((resolve) => {
    socket.once('error', ({ code }: NodeJS.ErrnoException) => {
      socket.close();
      // Where UDP is forbidden, it goes unreserved.
      resolve(code !== 'EADDRINUSE');
    });
    socket.bind(port, HOST, () => {
      setTimeout(() => socket.close(), RESERVED_FOR).unref();
      resolve(true);
    });
  });
}
