// A program: node guard.js <folder> <script> [...arguments]
//
// It runs the script, and once the parent lets go or dies, kills all that the script started and removes the folder.
// This has to be a process of its own, because a worker that gets SIGKILL runs no handler.
import { spawn, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

const [folder, ...command] = process.argv.slice(2);
const windows = process.platform === 'win32';

// `detached` makes it the leader of a process group, which its drivers and their browsers join.
const child = spawn(process.execPath, command, {
  detached: !windows,
  stdio: ['ignore', 'inherit', 'inherit'],
  windowsHide: true,
});

function killTree(): void {
  if (child.pid === undefined) return;
  try {
    if (windows) spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
    else process.kill(-child.pid, 'SIGKILL');
  } catch {
    // The whole group has gone already.
  }
}

function finish(): never {
  killTree();
  // A browser that is dying may still write to its profile.
  if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 10, retryDelay: 50 });
  process.exit();
}

child.on('exit', finish).on('error', finish);
for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, killTree);
if (!process.connected) killTree();
