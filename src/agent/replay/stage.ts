import { FlowError } from '../../core/errors.js';
import type { Route } from '../../flows/flow.js';
import { describeInterruption, interruptionOf, interruptionOn } from '../../flows/interruptions.js';
import type { Stage } from '../../flows/replay/stage.js';
import { meetsConditions, routesFrom, showTop } from '../../flows/start.js';
import type { Check } from '../../screen/check.js';
import type { Element, Screen } from '../../screen/screen.js';
import { locate } from '../../screen/target.js';
import type { Job } from '../job.js';
import { takeStep } from '../journal.js';
import { keepLocked } from '../lock.js';

async function dismissWith(job: Job, interruption: Route): Promise<boolean> {
  const { operator, wording } = job;
  const action = interruption.steps[0]?.action;
  const [button] = action?.on ? locate(operator.screen, action.on, wording) : [];
  if (!action || !button?.point) return false;
  const what = describeInterruption(interruption);
  await takeStep(
    job,
    { action, thought: `A known interruption: ${what}.`, source: 'replayed' },
    async ({ record, act }) => {
      await act({ ...action, on: button, to: undefined });
      const isGone = await operator.until((screen) => !interruptionOn(screen, [interruption], wording), job.patience);
      if (!isGone) throw new FlowError(`The interruption ${what} did not close.`);
      record.effect = 'dismissed';
    },
  );
  return true;
}

/** Remembers what this button closes, for every goal of the app. Returns its description. */
export function learnInterruption({ flows }: Job, button: Element): string {
  const route = interruptionOf(button);
  flows?.interruptions.routes.push(route);
  flows?.book.add(flows.interruptions.key, { route });
  return describeInterruption(route);
}

/** A stage on which known interruptions and popups are dismissed, but for those that the route itself expects. */
export function stageOf(job: Job, expected: Check[] = []): Stage {
  const { operator, wording, patience } = job;
  const isExpected = ({ from }: Route) =>
    from.some((mark) =>
      expected.some((check) => 'name' in check && check.name === mark.name && check.role === 'dialog'),
    );
  const dismiss = async () => {
    const wasAway = (await keepLocked(job)) !== undefined;
    const wasHandled = (await job.popups?.dismiss(job)) === true;
    const known = job.flows?.interruptions.routes.filter((route) => !isExpected(route)) ?? [];
    const interruption = interruptionOn(operator.screen, known, wording);
    return (interruption !== undefined && (await dismissWith(job, interruption))) || wasAway || wasHandled;
  };
  return { operator, wording, locale: job.flows?.key.locale, timeout: patience, dismiss };
}

/** The routes that start on the screen as it is, or once an interruption is out of the way, or at its top. */
export async function routesFromHere(stage: Stage, routes: Route[]): Promise<Route[]> {
  const { operator, wording } = stage;
  const matching = () => routesFrom(operator.screen, routes, wording);
  if (routes.length && !matching().length) await stage.dismiss();
  if (routes.length && !matching().length) await showTop(operator);
  const fitting: Route[] = [];
  for (const route of matching()) if (await meetsConditions(route, operator, wording)) fitting.push(route);
  return fitting;
}

/** A start may come late, as after a splash screen. Recording a new one is dear, so it is waited for first. */
export async function awaitRoutes(job: Job, stage: Stage, routes: Route[]): Promise<Route[]> {
  await job.popups?.dismiss(job);
  const atOnce = await routesFromHere(stage, routes);
  if (atOnce.length || routes.length === 0) return atOnce;
  const mayFit = (screen: Screen) => routesFrom(screen, routes, job.wording).length > 0;
  const hasCome = await job.operator.until((screen) => mayFit(screen) || !!job.popups?.isDue(job), job.patience);
  if (!mayFit(job.operator.screen) && (await job.popups?.inquire(job))) return awaitRoutes(job, stage, routes);
  return hasCome ? routesFromHere(stage, routes) : [];
}
