import { AgentError, CrashError, FlowError, GoalFailedError, OutputError } from '../../core/errors.js';
import { shownPath } from '../../flows/store/names.js';
import type { Place } from './crew.js';

const located = new WeakSet<Error>();

/** What skipOnFailure may skip: a verdict on the app. A crash, a limit, a mistake or a broken model or device is none. */
export function isSkippable(error: unknown): boolean {
  if (error instanceof CrashError) return false;
  if (error instanceof AgentError)
    return [GoalFailedError, OutputError, FlowError].some((kind) => error instanceof kind);
  // A handler may have wrapped what it caught.
  return !(error instanceof Error) || error.cause === undefined || isSkippable(error.cause);
}

/** Has the error say which step it came from, and reports quote that line. The innermost step does it. */
export function locate(error: unknown, trail: string[], place: Place | undefined): unknown {
  if (!(error instanceof Error) || located.has(error) || Object.isFrozen(error)) return error;
  located.add(error);
  const own = (error.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line));
  const frame = place ? [`    at ${place.file}:${place.line}:1`] : [];
  // A handler's own line says more than the line that names the handler.
  const frames = error instanceof AgentError ? [...frame, ...own] : [...own, ...frame];
  const where = place ? ` (${shownPath(place.file)}:${place.line})` : '';
  const message = `${error.message}\n\nWorkflow: ${trail.join(' › ')}${where}`;
  Object.defineProperty(error, 'message', { value: message, writable: true, configurable: true });
  error.stack = [`${error.name}: ${message}`, ...frames].join('\n');
  return error;
}
