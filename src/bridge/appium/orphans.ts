import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Endpoint } from './endpoint.js';

const GUARD = fileURLToPath(new URL('./session-guard.js', import.meta.url));

/**
 * Has a session ended if this process dies first, as a killed worker runs no handler and a server that is not ours
 * would keep the browser, or a paid slot, until its idle timeout. Returns what calls that off.
 */
export function endIfOrphaned(endpoint: Endpoint, id: string): () => void {
  const guard = spawn(process.execPath, [GUARD], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // A session is of use without its guard.
  guard.on('error', () => {}).unref();
  const input = (guard.stdin as Socket).on('error', () => {}).unref();
  // Not as arguments, where any user could read the credentials.
  input.write(JSON.stringify({ url: endpoint.urlOf(`/session/${id}`), headers: endpoint.headers }));
  return () => void guard.kill('SIGKILL');
}
