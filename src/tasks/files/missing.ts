// A run looks for a task's files from the folder of its config. A check has no config, so it tries the likely ones.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { GoalOptions } from '../../agent/goal-options.js';
import { flatten } from '../workflow/step.js';
import { Workflow } from '../workflow/workflow.js';
import type { FiledJudged, FiledTask, FiledWorkflow, TaskFault } from './folder.js';

const CONFIG = /^playwright\b.*\.config\.[cm]?[jt]s$/;
const ADVICE = "A relative path starts at the config's folder. If that is not above the task, run the check there.";

interface Use extends Pick<GoalOptions, 'files'> {
  line: number;
}

function hasConfig(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => CONFIG.test(name));
  } catch {
    // A folder far above the project may be closed to this user.
    return false;
  }
}

function configFoldersAbove(place: string): string[] {
  const folder = path.dirname(place);
  return folder === place ? [] : [...(hasConfig(folder) ? [folder] : []), ...configFoldersAbove(folder)];
}

function usesIn(filed: FiledTask | FiledJudged | FiledWorkflow): Use[] {
  if ('task' in filed) return [{ files: filed.task.options.files, line: filed.line }];
  if ('judged' in filed) return [{ files: filed.judged.optionsWith().files, line: filed.lineOf(['files']) }];
  return flatten(Workflow.partsOf(filed.workflow).steps).flatMap(({ action, place }) =>
    action.kind === 'task' ? { files: action.task.options.files, line: place?.line ?? filed.line } : [],
  );
}

/** The paths of the option `files` that lead nowhere, from the working folder or from any config above the task. */
export function faultsOfFiles(filed: FiledTask | FiledJudged | FiledWorkflow): TaskFault[] {
  const { file } = filed;
  const exists = (given: string) =>
    ['.', ...configFoldersAbove(path.resolve(file))].some((folder) => existsSync(path.resolve(folder, given)));
  return usesIn(filed).flatMap(({ files, line }) =>
    [files]
      .flat()
      .filter((given) => typeof given === 'string')
      .filter((given) => !exists(given))
      .map((given) => {
        const problem = `The option files names ${given}, which does not exist. ${ADVICE}`;
        return { file, line, problem, isOfWorkflow: 'workflow' in filed };
      }),
  );
}
