import { Command } from 'commander';
import { count } from '../core/text.js';
import { givenFolder } from '../core/walk.js';
import { describeFault, readFolder, type FiledTask, type FiledWorkflow } from '../tasks/files/folder.js';
import { loadTasks, type LoadOptions } from '../tasks/load.js';
import { Workflow } from '../tasks/workflow/workflow.js';
import { suggestCommand } from './suggest.js';
import { fail, print } from './terminal.js';

type Show = (filed: FiledTask | FiledWorkflow) => string;

export function tasksCommand(): Command {
  const tasks = new Command('tasks').description('look after the files of tasks and workflows');
  const add = (name: string, description: string, show: Show) =>
    tasks
      .command(name)
      .description(description)
      .argument('<folder>', 'a folder of tasks and workflows')
      .option('--tasks <folder>', 'another folder of tasks that the workflows name')
      .action((folder: string, options: LoadOptions) => report(folder, options, show));
  add('check', 'find every fault in the tasks and workflows, and name the sound ones', ({ name }) => name);
  add('list', 'list the tasks and workflows, each with the vars that it needs', describe);
  return tasks.addCommand(suggestCommand());
}

function report(folder: string, { tasks }: LoadOptions, show: Show): void {
  const { sound, workflows, faults } = readFolder(givenFolder(folder), tasks ? loadTasks(tasks) : undefined);
  for (const filed of [...sound, ...workflows]) print(show(filed));
  for (const fault of faults) fail(describeFault(fault));
  const found =
    count(sound.length, 'sound task') + (workflows.length ? ` and ${count(workflows.length, 'sound workflow')}` : '');
  print(`${found} in ${folder}${faults.length ? `, and ${count(faults.length, 'fault')}` : ''}`);
}

function outline(workflow: Workflow): string {
  return [`a workflow of ${count(Workflow.partsOf(workflow).steps.length, 'step')}`, ...workflow.tags].join(' ');
}

function describe(filed: FiledTask | FiledWorkflow): string {
  const [what, { needs }] = 'task' in filed ? [filed.task.goal, filed.task] : [outline(filed.workflow), filed.workflow];
  return `${filed.name}\n  ${what}\n  needs ${needs.join(', ') || 'no vars'}\n  ${filed.file}:${filed.line}\n`;
}
