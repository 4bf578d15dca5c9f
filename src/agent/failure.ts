import { ConfigError, FlowError, type AgentError } from '../core/errors.js';
import { CAUSES } from '../core/failure.js';
import type { GoalRecord } from '../core/record.js';
import { shorten } from '../core/text.js';
import type { Route } from '../flows/flow.js';
import { backgroundOf } from '../flows/record/background.js';
import { describeCheck } from '../screen/check.js';
import { summarize } from '../screen/describe.js';
import type { Screen } from '../screen/screen.js';
import type { Job } from './job.js';

const STEPS_SHOWN = 5;

/** Heads an error with its goal, and ends it with its likely cause, the flow and the last steps. */
export function frame({ message, suspect }: AgentError, { goal, flow, source, steps }: GoalRecord): string {
  const hidden = Math.max(0, steps.length - STEPS_SHOWN);
  const lines = steps
    .slice(hidden)
    .map(({ title, effect }, at) => `  ${hidden + at + 1}. ${title}${effect ? ` → ${shorten(effect, 140)}` : ''}`);
  const isSaid = suspect === 'app' && message.includes('likely a fault in the app');
  const body = [message, !isSaid && `Likely cause: ${CAUSES[suspect]}`, flow && source !== 'model' && `Flow: ${flow}`]
    .filter(Boolean)
    .join('\n');
  return [goal, body, lines.length && `Last steps:\n${lines.join('\n')}`].filter(Boolean).join('\n\n');
}

/** The line among a failure's details that says what the screen had. */
export function screenLine(screen: Screen): string {
  return `Screen:   ${summarize(screen)}`;
}

/** Why no model can be asked, and whether a person is there in place of a test. */
export type Lack = Pick<Job, 'noModel' | 'companion'>;

/** What to do so that a model can be asked. `purpose` is what it is needed for, such as "record it". */
export function howToGetModel({ noModel, companion }: Lack, purpose: string): string {
  const todo = `To ${purpose}, set OPENAI_API_KEY (or OPENAI_BASE_URL for a local model)`;
  if (noModel !== 'replay')
    return companion
      ? `${todo}, and start again.`
      : `${todo}, run the test again, and commit the flow. Later runs need no key.`;
  const then = companion
    ? 'and start again with AGENT_FLOWS=auto'
    : 'run the test with AGENT_FLOWS=auto, and commit the flow';
  return `No model is called while flows is 'replay', the default in CI. ${todo}, ${then}.`;
}

/** Where a model is forbidden, the flow is at fault. Where one is only lacking, the settings are. */
export function needsRecording({ noModel }: Pick<Job, 'noModel'>, message: string): AgentError {
  return noModel === 'replay' ? new FlowError(message, { suspect: 'goal' }) : new ConfigError(message);
}

/** The goal has no flow at all, and nobody to ask. */
export function noFlow(job: Lack & Pick<Job, 'flows' | 'record'>): AgentError {
  if (!job.flows)
    return new ConfigError("Flows are off, so every goal needs a model. Set OPENAI_API_KEY, or set flows to 'auto'.");
  const message = `This goal has not been recorded: there is no ${job.record.flow}.\n${howToGetModel(job, 'record it')}`;
  return needsRecording(job, message);
}

/** A person has changed the goal or the screen under a replay, and there is nobody to work out the rest. */
export function noModelForNews({ noModel }: Pick<Job, 'noModel'>): ConfigError {
  const way =
    noModel === 'replay'
      ? "No model is called while flows is 'replay'. Start again with AGENT_FLOWS=auto."
      : 'Set OPENAI_API_KEY (or OPENAI_BASE_URL for a local model), and start again.';
  return new ConfigError(
    `The replay stopped for a person's message or touch, and only a model can go on from there.\n${way}`,
  );
}

/** The author did not put such a var in the goal, and so would not think of it. */
function changedBackground({ wording }: Job, routes: Route[]): string[] {
  const hasChanged = (name: string) =>
    routes.every(({ vars }) => vars?.[name] !== undefined && vars[name] !== wording.vars[name]);
  const changed = backgroundOf(wording.sentence).find(({ name }) => routes.length > 0 && hasChanged(name));
  if (!changed) return [];
  return [
    `{{${changed.name}}}, from dependsOn, has another value now, and the route may have gone by the old one. ` +
      'If the goal does not need it, give its step context: false.',
  ];
}

/** The goal has a flow, but not from here. */
export function noRoute(job: Job, routes = job.flows?.routes ?? []): FlowError {
  const starts = routes.slice(0, 3).map(({ from, vars }) => {
    const values = Object.entries(vars ?? {}).map(([name, value]) => `{{${name}}} = ${JSON.stringify(value)}`);
    const marks = from.map((check) => describeCheck(check, job.wording));
    return [...(marks.length ? marks : ['a screen with no landmarks']), ...values].join(', ');
  });
  job.record.source = 'replayed';
  return new FlowError({
    at: 'The flow has no route that starts here.',
    expected: starts.join('\n      or: ') || 'a recorded verdict of this kind',
    received: summarize(job.operator.screen),
    details: changedBackground(job, routes),
    advice: `If this is the wrong screen, the fault is in the app or in an earlier goal. ${howToGetModel(job, 'record a route from here')}`,
  });
}
