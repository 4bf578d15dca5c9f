import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from '@playwright/test';
import { loadTasks } from 'playwright-mobile-agent';
import { readFolder } from '../../dist/tasks/files/folder.js';

export function folderOf(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(test.info().outputPath('tasks-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** The task named `a` in a file. */
export const taskIn = (yaml: string | Buffer) => loadTasks(folderOf({ 'a.yaml': yaml })).get('a');

/** A file's faults, each as `line: problem`. */
export const faultsIn = (yaml: string | Buffer) =>
  readFolder(folderOf({ 'a.yaml': yaml })).faults.map(({ line, problem }) => `${line}: ${problem}`);
