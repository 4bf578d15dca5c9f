// A program: node serve.js <port> [<app id>=<URL> ...] [--asks <permission>]
//
// It serves the simulated phones with these apps until it is stopped, as a `webServer` of Playwright's.
import { parseArgs } from 'node:util';
import { startPhones } from './index.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { asks: { type: 'string', multiple: true } },
});
const [port, ...pairs] = positionals;
const apps = pairs.map((pair) => {
  const [id, url] = pair.split(/=(.*)/);
  return { id, url, asksAtLaunch: values.asks };
});
const phones = await startPhones({ port: Number(port), apps });
console.log(`Simulated phones are at ${phones.url}, with PHONE_RACK=${phones.env.PHONE_RACK}`);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void phones.stop());
