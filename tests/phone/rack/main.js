// A program: node main.js <options as JSON>
//
// It serves the rack, and an Appium server where the options ask for one, and then prints "ready".
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { startEngine } from '../device/engine.js';
import { Rack } from './rack.js';

const HOST = '127.0.0.1';
const { phones, apps, appiumPort, logFile } = JSON.parse(process.argv[2]);
const { pathname: base, port: rackPort } = new URL(process.env.PHONE_RACK);

async function serveRack() {
  const rack = new Rack(
    await startEngine(),
    phones.map((phone) => ({ ...phone, apps })),
  );
  const server = createServer(async (request, response) => {
    try {
      if (!request.url.startsWith(`${base}/`)) throw new Error('This is not the path of the rack.');
      const value = await rack[request.url.slice(base.length + 1)](...(await json(request)));
      response.end(JSON.stringify({ value }));
    } catch ({ name, message }) {
      response.writeHead(500).end(JSON.stringify({ name, message }));
    }
  });
  // A connection that is closed as a client takes it up again would look like a fault of the phone.
  server.keepAliveTimeout = 0;
  await once(server.listen(Number(rackPort), HOST), 'listening');
}

// Appium listens last, so that whoever waits for its port finds the phones there.
const [appium] = await Promise.all([appiumPort && import('appium'), serveRack()]);
const loglevel = `${process.env.PHONE_LOG ?? 'error'}${logFile ? ':debug' : ''}`;
if (appium) await appium.main({ address: HOST, port: appiumPort, loglevel, logFile });
console.log('ready');
