import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { sparePort } from '../../dist/bridge/appium/port.js';

const MODULE = new URL('../../dist/bridge/appium/port.js', import.meta.url).href;

test('a spare port can be listened on, and until then no other process is given it', async () => {
  const port = await sparePort();
  const script = `import('${MODULE}').then((m) => m.sparePort({ first: ${port}, count: 1 }))`;
  await expect(promisify(execFile)(process.execPath, ['-e', script])).rejects.toThrow(`No port from ${port} to`);

  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  server.close();
});

test('a port on which something listens is not spare', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  await expect(sparePort({ first: server.address().port, count: 1 })).rejects.toThrow('Stop what listens there');
  server.close();
});
