import { Command } from 'commander';
import { count } from '../core/text.js';
import { givenFolder } from '../core/walk.js';
import { describeFault, readFolder, type FiledTask } from '../tasks/files/folder.js';
import { fail, print } from './terminal.js';

export function tasksCommand(): Command {
  const tasks = new Command('tasks').description('look after the task files');
  tasks
    .command('check')
    .description('find every fault in the tasks, and name the sound ones')
    .argument('<folder>', 'a folder of tasks')
    .action((folder: string) => report(folder, ({ name }) => name));
  tasks
    .command('list')
    .description('list the tasks, each with the vars that it needs')
    .argument('<folder>', 'a folder of tasks')
    .action((folder: string) => report(folder, describe));
  return tasks;
}

function report(folder: string, show: (task: FiledTask) => string): void {
  const { sound, faults } = readFolder(givenFolder(folder));
  for (const task of sound) print(show(task));
  for (const fault of faults) fail(describeFault(fault));
  print(
    `${count(sound.length, 'sound task')} in ${folder}${faults.length ? `, and ${count(faults.length, 'fault')}` : ''}`,
  );
}

function describe({ name, task: { goal, needs }, file, line }: FiledTask): string {
  return `${name}\n  ${goal}\n  needs ${needs.join(', ') || 'no vars'}\n  ${file}:${line}\n`;
}
