import { abortable } from '../../core/abort.js';
import { AgentError, messageOf, StateError } from '../../core/errors.js';
import { seconds } from '../../core/text.js';
import { startTimer } from '../../core/timer.js';
import type { StateContext } from './source.js';

const DEFAULT_TIMEOUT = 10_000;

interface Terms {
  name: 'read' | 'write' | 'reset';
  timeout: number | undefined;
}

/** Calls a function of `appState`, for a bounded time. The start of a phone has bounds of its own, and is not counted. */
export async function callBounded<T>(
  work: (context: StateContext) => T,
  context: StateContext,
  { name, timeout = DEFAULT_TIMEOUT }: Terms,
): Promise<Awaited<T>> {
  const bound = new AbortController();
  const end = () => bound.abort(context.signal.reason);
  const late = `appState.${name} did not finish in ${seconds(timeout)}. If it needs longer, raise appState.timeout.`;
  const arm = () => (timeout ? startTimer(timeout, () => bound.abort(new StateError(late))).unref() : undefined);
  context.signal.throwIfAborted();
  context.signal.addEventListener('abort', end);
  let timer = arm();
  let started: ReturnType<StateContext['driver']> | undefined;
  const driver = () => {
    if (!started) clearTimeout(timer);
    return (started ??= context.driver().finally(() => (timer = arm())));
  };
  const isAppInFront = () => driver().then(() => context.isAppInFront());
  try {
    return await abortable(bound.signal, async () => work({ ...context, driver, isAppInFront, signal: bound.signal }));
  } catch (error) {
    if (error instanceof AgentError) throw error;
    throw new StateError(`appState.${name} failed: ${messageOf(error)}`, { cause: stackOnly(error) });
  } finally {
    clearTimeout(timer);
    context.signal.removeEventListener('abort', end);
  }
}

/** The error of an HTTP or database client carries its request, with the credentials in it. */
function stackOnly(error: unknown): Error | undefined {
  return error instanceof Error ? Object.assign(new Error(error.message), { stack: error.stack }) : undefined;
}
