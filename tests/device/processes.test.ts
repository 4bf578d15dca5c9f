import { type ChildProcess, execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, settingsFor, test } from './phone.js';

interface Process {
  pid: number;
  parent: number;
  command: string;
}

function running(): Process[] {
  const lines = execFileSync('ps', ['-axww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  return lines.flatMap((line) => {
    const [pid, parent, state, ...command] = line.trim().split(/\s+/);
    return state!.startsWith('Z') ? [] : [{ pid: Number(pid), parent: Number(parent), command: command.join(' ') }];
  });
}

function startedBy(pid: number, all = running()): Process[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...startedBy(child.pid, all)]);
}

const ENDINGS: Record<string, (worker: ChildProcess) => unknown> = {
  'closing with a command in flight': (worker) => worker.send('close'),
  'Ctrl-C': (worker) => process.kill(-worker.pid!, 'SIGINT'),
  'a killed worker': (worker) => worker.kill('SIGKILL'),
};

test.skip(process.platform === 'win32', 'Needs ps and process groups');

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`${name} leaves no process, no temp file and no output`, async ({ site }) => {
    const temp = mkdtempSync(path.join(tmpdir(), 'p-'));
    const worker = fork(new URL('processes-worker.js', import.meta.url), [JSON.stringify(settingsFor(site.url))], {
      detached: true,
      silent: true,
      execArgv: [],
      env: { ...process.env, TMPDIR: temp, NO_COLOR: undefined },
    });
    let output = '';
    for (const stream of [worker.stdout!, worker.stderr!]) stream.on('data', (text) => (output += text));
    const exited = once(worker, 'exit');
    try {
      await Promise.race([once(worker, 'message'), exited]);
      const started = startedBy(worker.pid!);
      expect(started.map(({ command }) => command).join('\n'), output).toMatch(
        /appium.*chromedriver.*--type=renderer/s,
      );

      end(worker);
      await exited;
      const isOurs = ({ pid, command }: Process) => command.includes(temp) || started.some((each) => each.pid === pid);
      await expect.poll(() => running().filter(isOurs)).toEqual([]);
      expect(readdirSync(temp)).toEqual([]);
      expect(output).toBe('');
    } finally {
      worker.kill('SIGKILL');
      rmSync(temp, { recursive: true, force: true });
    }
  });
}
