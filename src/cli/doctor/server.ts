import { z } from 'zod/v4';
import type { Capabilities } from '../../bridge/appium/capabilities.js';
import {
  CommandError,
  Endpoint,
  isCommandError,
  SilenceError,
  StrangeAnswerError,
  wrongPath,
} from '../../bridge/appium/endpoint.js';
import { credentialsFor, serverOf } from '../../bridge/grids/server.js';
import { messageOf } from '../../core/errors.js';
import { seconds } from '../../core/text.js';
import { failure, note, ok, warning, type Finding, type Findings } from './finding.js';
import { perhapsStarted, startedByRun, type WebServer } from './web-servers.js';

const TIMEOUT = 10_000;
const statusSchema = z.object({ ready: z.boolean().optional() }).catch({});

/** Asks a server or a grid for its status, which starts no session and so costs nothing. */
export async function* checkServer(address: string, capabilities: Capabilities, webServers: WebServer[]): Findings {
  const server = serverOf(address, capabilities);
  const endpoint = new Endpoint(address, { credentials: credentialsFor(server, capabilities), capabilities });
  const started = startedByRun('Appium', endpoint.url, webServers);
  if (started) return yield started;
  try {
    yield await statusOf(endpoint);
  } catch (error) {
    const hasAnswered = error instanceof CommandError || error instanceof StrangeAnswerError;
    if (hasAnswered && server.vendor)
      return yield note('Appium', `${server.vendor.title} answers at ${endpoint.url.href}, but gives no status`);
    const problem = failure('Appium', faultOf(error, endpoint));
    yield hasAnswered ? problem : perhapsStarted(problem, endpoint.url, webServers);
  }
}

async function statusOf(endpoint: Endpoint): Promise<Finding> {
  const { href } = endpoint.url;
  const { ready } = statusSchema.parse(await endpoint.send({ method: 'GET', path: '/status', timeout: TIMEOUT }));
  return ready === false
    ? warning('Appium', `${href} is not ready for a session, so tests may wait. Check that it has a free phone.`)
    : ok('Appium', `${href} answers (not checked: its drivers)`);
}

function faultOf(error: unknown, endpoint: Endpoint): string {
  if (isCommandError(error, 'unknown command')) return wrongPath(endpoint).message;
  if (!(error instanceof SilenceError)) return messageOf(error);
  return `${endpoint.url.href} did not answer in ${seconds(TIMEOUT)}. Restart it, or correct the \`appium\` option.`;
}
