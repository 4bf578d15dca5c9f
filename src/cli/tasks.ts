import { Command } from 'commander';
import { labelTags } from '../core/labels.js';
import { count } from '../core/text.js';
import { givenFolder } from '../core/walk.js';
import {
  describeFault,
  readFolder,
  type FiledJudged,
  type FiledTask,
  type FiledWorkflow,
} from '../tasks/files/folder.js';
import { faultsOfFiles } from '../tasks/files/missing.js';
import { faultsOfCases } from '../tasks/judged/cases.js';
import { libraryIn, type LoadOptions } from '../tasks/load.js';
import { Workflow } from '../tasks/workflow/workflow.js';
import { suggestCommand } from './suggest.js';
import { fail, print } from './terminal.js';

type Filed = FiledTask | FiledJudged | FiledWorkflow;
type Show = (filed: Filed) => string;

export function tasksCommand(): Command {
  const tasks = new Command('tasks').description('look after the files of tasks and workflows');
  const add = (name: string, description: string, show: Show) =>
    tasks
      .command(name)
      .description(description)
      .argument('<folder>', 'a folder of tasks and workflows')
      .option('--tasks <folder>', 'another folder of tasks that the workflows name')
      .action((folder: string, options: LoadOptions) => report(folder, options, show));
  add('check', 'find every fault in the tasks and workflows, and name the sound ones', nameOf);
  add('list', 'list the tasks and workflows, each with the vars that it needs', describe);
  return tasks.addCommand(suggestCommand());
}

function report(folder: string, { tasks }: LoadOptions, show: Show): void {
  const contents = readFolder(givenFolder(folder), tasks ? libraryIn(tasks) : undefined);
  const tested = [...contents.sound, ...contents.judged, ...contents.workflows].map((filed) => ({
    filed,
    faults: [...('judged' in filed ? faultsOfJudge(filed) : []), ...faultsOfFiles(filed)],
  }));
  const passed = tested.flatMap(({ filed, faults }) => (faults.length ? [] : filed));
  const sound = passed.filter((filed) => !('workflow' in filed));
  const workflows = passed.filter((filed) => 'workflow' in filed);
  const faults = [...contents.faults, ...tested.flatMap((each) => each.faults)];
  for (const filed of [...sound, ...workflows]) print(show(filed));
  for (const fault of faults) fail(describeFault(fault));
  const found =
    count(sound.length, 'sound task') + (workflows.length ? ` and ${count(workflows.length, 'sound workflow')}` : '');
  print(`${found} in ${folder}${faults.length ? `, and ${count(faults.length, 'fault')}` : ''}`);
}

function faultsOfJudge({ judged, file, lineOf }: FiledJudged) {
  const faults = judged.rules.cases ? faultsOfCases(judged) : [];
  return faults.map(({ path, problem }) => ({ file, line: lineOf(path), problem, isOfWorkflow: false }));
}

function nameOf(filed: Filed): string {
  if (!('judged' in filed)) return filed.name;
  const { cases } = filed.judged.rules;
  return `${filed.name} (${cases ? count(cases.length, 'case') : 'its judge is not tested: it has no cases'})`;
}

function outline(workflow: Workflow): string {
  return [`a workflow of ${count(Workflow.partsOf(workflow).steps.length, 'step')}`, ...workflow.tags].join(' ');
}

function gistOf(filed: Filed): [what: string, needs: readonly string[]] {
  if ('task' in filed) return [filed.task.goal, filed.task.needs];
  if ('workflow' in filed) return [outline(filed.workflow), filed.workflow.needs];
  const { templates, labels, rules } = filed.judged;
  return [[...templates, ['judged', ...labelTags(labels)].join(' ')].join('\n  '), rules.needs ?? []];
}

function describe(filed: Filed): string {
  const [what, needs] = gistOf(filed);
  return `${filed.name}\n  ${what}\n  needs ${needs.join(', ') || 'no vars'}\n  ${filed.file}:${filed.line}\n`;
}
