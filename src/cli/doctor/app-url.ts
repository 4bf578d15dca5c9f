import { credentialsIn, tokenOf } from '../../bridge/appium/credentials.js';
import { appIsSilent, shown } from '../../bridge/web/addresses.js';
import { isRecord } from '../../core/json.js';
import type { Platform } from '../../core/settings.js';
import { seconds } from '../../core/text.js';
import { failure, note, ok, warning, type Finding } from './finding.js';
import { perhapsStarted, type WebServer } from './web-servers.js';

const TIMEOUT = 10_000;
/** Any other fault may be Node's alone, since a browser has a proxy and certificates of its own. */
const NOBODY_THERE = ['ECONNREFUSED', 'ENOTFOUND'];

interface Setting {
  platform: Platform;
  /** Whether this machine is the one that will fetch the app. */
  isLocal: boolean;
  webServers: WebServer[];
}

/** A web app's page, or a build for Appium to download. */
export async function checkAppUrl(url: URL, { platform, isLocal, webServers }: Setting): Promise<Finding> {
  if (!isLocal) return note('App', `${shown(url)} (not checked: whether the grid reaches it)`);
  const answer = await statusAt(url).catch(reasonOf);
  if (typeof answer === 'string') {
    const problem = (NOBODY_THERE.includes(answer) ? failure : warning)('App', appIsSilent(url, answer).message);
    return perhapsStarted(problem, url, webServers);
  }
  if (answer < 400) return ok('App', `${shown(url)} answers`);
  // A browser shows the page whatever its status.
  const [level, option] = platform === 'web' ? [warning, '`baseURL` or `mobileApp`'] : [failure, '`mobileApp`'];
  return level('App', `${shown(url)} answers with HTTP ${answer}. Check the app's server, and ${option}.`);
}

async function statusAt(url: URL): Promise<number> {
  const credentials = credentialsIn(url);
  const response = await fetch(shown(url) + url.search, {
    headers: credentials && { authorization: `Basic ${tokenOf(credentials)}` },
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT),
  });
  await response.body?.cancel();
  return response.status;
}

function reasonOf({ name, message, cause }: Error): string {
  if (name === 'TimeoutError') return `nothing in ${seconds(TIMEOUT)}`;
  if (isRecord(cause) && typeof cause.code === 'string') return cause.code;
  return cause instanceof Error ? cause.message : message;
}
