import { z } from 'zod/v4';
import { hasEnded, isAtRest } from '../progress.js';
import type { Chat, LiveTask } from '../shapes.js';
import { LONGEST_WAIT } from './call.js';
import { reportOf, type taskReport } from './task-report.js';
import type { Context, Outcome } from './tool.js';

/** Seconds between looks at a task's progress. Its end and its questions are heard of at once. */
const ROUND = 1;

export const wait = z
  .number()
  .min(0)
  .max(LONGEST_WAIT)
  .optional()
  .describe(`The most seconds to wait. Default ${LONGEST_WAIT}.`);

/** Reports on the task once it has ended or needs an answer, or when the time is up. */
export async function watch(
  first: LiveTask,
  { live, call }: Context,
  seconds?: number,
): Promise<Outcome<z.output<typeof taskReport>>> {
  let task = first;
  while (!isAtRest(task) && !call.isCancelled && call.secondsLeft(seconds) > 0) {
    await call.report(progressOf(task));
    task = await live.task(task.id, Math.min(ROUND, call.secondsLeft(seconds)));
  }
  const later = hasEnded(task) ? laterTask(await live.chat(task.chat), task) : undefined;
  return { result: reportOf(task, later), isError: task.status === 'failed' || task.status === 'interrupted' };
}

function laterTask({ tasks }: Chat, { id }: LiveTask): LiveTask | undefined {
  return tasks.slice(tasks.findIndex((each) => each.id === id) + 1).find((each) => !hasEnded(each));
}

function progressOf({ status, phone, steps }: LiveTask): string {
  if (status === 'queued') return `Waiting for ${phone}`;
  const last = steps.at(-1);
  return last ? `Step ${steps.length}: ${last.title}` : `Working on ${phone}`;
}
