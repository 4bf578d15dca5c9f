import { type Notice, readNotices } from '../fixtures/live/notice.js';

/** Milliseconds in which a running server answers. */
const PROBE_TIMEOUT = 5000;

/** A server of this project that answers. Without `project`, of the one that `live` would choose. */
export async function findLive(configDir: string, project?: string): Promise<Notice | undefined> {
  for (const notice of await readNotices(configDir))
    if ((project === undefined ? notice.isDefault : notice.project === project) && (await answers(notice)))
      return notice;
  return undefined;
}

function answers({ origin, token }: Notice): Promise<boolean> {
  const request = { headers: { authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(PROBE_TIMEOUT) };
  return fetch(`${origin}/api/overview`, { ...request, redirect: 'error' }).then(
    (response) => response.arrayBuffer().then(() => response.ok),
    () => false,
  );
}
