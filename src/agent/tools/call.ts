// The step that calls a tool, as the model takes it and as a flow repeats it.
import { abortable } from '../../core/abort.js';
import type { ToolCall } from '../../core/actions.js';
import { messageOf, ToolError } from '../../core/errors.js';
import { seconds, shorten } from '../../core/text.js';
import { startTimer } from '../../core/timer.js';
import { Refusal } from '../../drive/refusal.js';
import type { Attempt } from '../act.js';
import type { Checked } from '../ask.js';
import { messagesSince } from '../effect.js';
import type { Job } from '../job.js';
import { takeStep, type OpenStep } from '../journal.js';
import { parseArguments, withNames } from './arguments.js';
import { keepResult } from './results.js';
import { lastResultName, type Tool } from './tool.js';

const LONGEST = { message: 1000, names: 200 };

/** A call whose arguments have been parsed. */
export interface Prepared {
  call: ToolCall;
  tool: Tool;
  args: unknown;
}

export function toolOf({ goal: { options } }: Job, name: string): Tool | undefined {
  return options.tools && Object.hasOwn(options.tools, name) ? options.tools[name] : undefined;
}

export async function prepare(job: Job, call: ToolCall): Promise<Checked<Prepared>> {
  const tool = toolOf(job, call.tool);
  if (!tool) return { problem: `There is no tool ${call.tool}` };
  const parsed = await abortable(job.clock.signal, () => parseArguments(tool, call.with, job));
  return 'problem' in parsed ? parsed : { value: { call, tool, args: parsed.value } };
}

async function execute({ clock, operator }: Job, { call, tool, args }: Prepared): Promise<unknown> {
  const expiry = new AbortController();
  const timer = tool.timeout ? startTimer(tool.timeout, () => expiry.abort()) : undefined;
  const signal = AbortSignal.any([clock.signal, expiry.signal]);
  try {
    return await abortable(signal, async () => tool.execute(args, { signal }));
  } catch (cause) {
    clock.signal.throwIfAborted();
    if (expiry.signal.aborted)
      throw new ToolError(
        `The tool ${call.tool} did not answer in ${seconds(tool.timeout)}.\nIf it needs longer, raise its timeout.`,
      );
    const message = shorten(operator.mask.secrets.mask(messageOf(cause)), LONGEST.message);
    if (cause instanceof Refusal) throw new Refusal(message);
    throw new ToolError(`The tool ${call.tool} threw: ${message}`, cause);
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves with the name of the result and of its vars. A `Refusal` says that other arguments may do. */
export async function invoke(job: Job, prepared: Prepared, step: OpenStep): Promise<{ name: string; names: string[] }> {
  const { call } = prepared;
  await step.act(call);
  const result = await execute(job, prepared);
  job.calls = [...(job.calls ?? []), call.tool];
  const name = lastResultName(job.calls);
  const { names, isCut } = await keepResult(job, name, result);
  const listed = shorten(names.map((each) => `{{${each}}}`).join(', '), LONGEST.names);
  step.record.effect = `the tool returned ${listed || 'nothing'}${isCut ? ', and more that was cut off' : ''}`;
  await job.operator.settle();
  return { name, names };
}

/** Makes the model's call, or says what is wrong with its arguments. */
export async function attemptCall(job: Job, meant: ToolCall, thought: string): Promise<Attempt | { obstacle: string }> {
  const { operator } = job;
  const action = { ...meant, with: withNames(meant.with, job.wording) };
  const prepared = await prepare(job, action);
  if ('problem' in prepared) return { obstacle: prepared.problem };
  const before = operator.screen;
  const heard = operator.messages.length;
  return takeStep(job, { action, thought, source: 'model' }, async (step) => {
    const result = await invoke(job, prepared.value, step).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      step.record.effect = `not done: ${error.message}`;
    });
    const messages = messagesSince(operator, heard);
    const seen = { before, after: operator.screen, messages };
    return {
      move: { action, thought, choice: { vars: [], byPosition: false }, isAside: false, gave: result?.names, ...seen },
      title: step.record.title,
      isRefused: !result,
    };
  });
}
