import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Writes a program that answers one command line, as the real one would, and refuses any other. */
function writeTool(file: string, args: string, output: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  const script = `[ "$*" = '${args}' ] || { echo "unknown arguments: $*" >&2; exit 1; }\nprintf '%s\\n' '${output}'`;
  writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

/** Makes the folder an Android SDK whose adb lists these lines. */
export function writeAdb(sdk: string, lines: string[]): void {
  const output = ['* daemon started successfully', 'List of devices attached', ...lines, ''].join('\n');
  writeTool(path.join(sdk, 'platform-tools', 'adb'), 'devices -l', output);
}

/** Puts an xcrun in the folder. The simulators are booted, and listed by runtime, such as `iOS-18-2`. */
export function writeXcrun(folder: string, runtimes: Record<string, { udid: string; name: string }[]>): void {
  const devices = Object.entries(runtimes).map(([runtime, simulators]) => [
    `com.apple.CoreSimulator.SimRuntime.${runtime}`,
    simulators.map((simulator) => ({ ...simulator, state: 'Booted', isAvailable: true })),
  ]);
  const output = JSON.stringify({ devices: Object.fromEntries(devices) });
  writeTool(path.join(folder, 'xcrun'), 'simctl list devices booted --json', output);
}
