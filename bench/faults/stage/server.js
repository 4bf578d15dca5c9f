// One server on loopback is the app, the model, the way to Appium, and the spec's line to the benchmark.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { modelExchange } from './model.js';
import { deviceExchange } from './proxy.js';
import { appExchange, PAGE } from './shop.js';

/** @import { Rig } from '../rig.js' */
/** @import { Reply } from '../trial.js' */

const OK = { status: 200, body: {} };

/** @param {Rig} rig @param {{ method: string, url: string, body: string }} request @returns {Promise<Reply>} */
async function route(rig, { method, url, body }) {
  const [, service, id = '', rest = ''] = url.split('/');
  if (service === 'appium')
    return rig.current.serve(deviceExchange({ method, path: url.slice('/appium'.length), body }, rig), rig);
  if (service === 'app') return rig.current.serve(appExchange(rig.current, id), rig);
  const trial = rig.trials.find(({ run }) => run.id === id);
  if (!trial) return PAGE;
  if (service === 'model') return trial.serve(modelExchange(body), rig);
  if (rest === 'begin') await rig.begin(trial, Number(body));
  if (rest === 'expiry' && !trial.expiry.signal.aborted) await once(trial.expiry.signal, 'abort');
  if (rest === 'end') await rig.end(trial);
  return OK;
}

/** @param {Rig} rig */
export async function startStage(rig) {
  const server = createServer(async (request, response) => {
    const { method = 'GET', url = '/' } = request;
    const body = await text(request).catch(() => undefined);
    const reply = body === undefined ? 'reset' : await route(rig, { method, url, body });
    if (reply === 'reset') request.socket.destroy();
    if (typeof reply === 'string') return;
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });
  // A connection that the server closed for being idle would be a fault that nobody planned.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}
