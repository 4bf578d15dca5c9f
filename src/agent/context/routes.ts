import type { AgentError } from '../../core/errors.js';
import { howToGetModel, needsRecording, type Lack } from '../failure.js';
import type { Flows, Job } from '../job.js';
import type { Files } from './files.js';

/** The flow with only the routes that were made for these files, or for none. */
export function fittedTo(flows: Flows, files: Files | undefined): Flows {
  const misfits = flows.routes.map((route) =>
    files ? files.misfit(route) : route.files && 'it was recorded with files',
  );
  return { ...flows, routes: flows.routes.filter((_, at) => !misfits[at]), misfit: misfits.findLast(Boolean) };
}

/** The goal has a flow, but for other files, and nobody to ask. */
export function otherFiles(job: Lack & Pick<Job, 'flows' | 'record'>): AgentError | undefined {
  if (!job.flows?.misfit) return undefined;
  const message = `${job.record.flow} cannot be replayed: ${job.flows.misfit}.\n${howToGetModel(job, 'record it anew')}`;
  return needsRecording(job, message);
}
