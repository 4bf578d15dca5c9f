import { FlowError, OutputError } from '../core/errors.js';
import { labelsOf } from '../flows/bindings/binding.js';
import type { Reading, Route } from '../flows/flow.js';
import { whyForeign } from '../flows/language.js';
import { lookingRoute } from '../flows/record/route.js';
import { startScreen } from '../flows/start.js';
import { isBlank } from '../screen/describe.js';
import { extract } from './extract.js';
import { howToGetModel, noRoute, screenLine } from './failure.js';
import { PLAIN_ANSWER, type Output } from './goal.js';
import { guard, rejected } from './guardrails/guard.js';
import { keepRoute, mayRewrite, type Job } from './job.js';
import { noteHeal } from './journal.js';
import { expectTranslated } from './new-start.js';
import { reread } from './replay/reread.js';
import { awaitRoutes, stageOf } from './replay/stage.js';

const READ_AS_RECORDED =
  'It was read as it was recorded, so this is likely a fault in the app. If the flow reads the wrong thing, run the test with -u.';

function expectSameLanguage({ operator, flows }: Job, was: Reading[], now: Reading): void {
  const labels = (readings: Reading[]) => readings.flatMap((each) => ('binding' in each ? labelsOf(each.binding) : []));
  const received = whyForeign({ was: labels(was), now: labels([now]), screen: operator.screen }, flows?.key.locale);
  if (received) throw changedOutput(received);
}

function changedOutput(received: string): OutputError {
  const advice = 'This is likely a fault in the app. If it changed on purpose, run the test with -u.';
  return new OutputError({ expected: 'the output on the screen, as it was recorded', received, advice });
}

/** An output by its recorded readings or, where they miss, by the model. `reading` is set when it is a new one. */
export async function replayOutput(
  job: Job,
  output: Output,
  readings: Reading[],
): Promise<{ value: unknown; reading?: Reading }> {
  const result = await reread(job, stageOf(job), { output, readings });
  if ('value' in result) {
    const rejection = await guard(job, result.value);
    if (!rejection) return result;
    // The place was right when it was recorded, so to ask a model would only be to ask for a value that passes.
    if (!mayRewrite(job)) throw rejected(rejection, READ_AS_RECORDED);
    const fresh = await extract(job, output);
    noteHeal(job, `the output was read anew, because ${rejection.by} rejected it`);
    return fresh;
  }
  if (await job.popups?.inquire(job)) return replayOutput(job, output, readings);
  if (job.noModel) {
    const details = [screenLine(job.operator.screen)];
    const advice = `Either the app is broken or it has changed. ${howToGetModel(job, 'read it anew')}`;
    throw new FlowError({
      at: 'The output cannot be read.',
      expected: 'the screen as it was recorded',
      received: result.miss,
      details,
      advice,
    });
  }
  const wasBound = readings.some((reading) => 'binding' in reading);
  const fresh = await extract(job, output, wasBound && !mayRewrite(job));
  // A model that adds the rows up when the total says "NaN" has gone round the fault.
  if (wasBound && fresh.reading && 'digest' in fresh.reading && !mayRewrite(job))
    throw changedOutput(`${result.miss}, and the model could only work it out`);
  if (wasBound && fresh.reading && !mayRewrite(job)) expectSameLanguage(job, readings, fresh.reading);
  if (wasBound) noteHeal(job, `the output was read anew, because ${result.miss}`);
  else if (job.record.source === 'replayed') job.record.source = 'model';
  return fresh;
}

/** `agent.read`: only looks and scrolls. */
export async function read(job: Job): Promise<unknown> {
  const { operator, wording } = job;
  const output = job.goal.output ?? PLAIN_ANSWER;
  const routes = await awaitRoutes(job, stageOf(job), job.flows?.routes ?? []);
  if (routes.length === 0) expectTranslated(job);
  if (routes.length === 0 && job.noModel) throw noRoute(job);
  if (!(await operator.until((screen) => !isBlank(screen), job.patience)))
    throw new OutputError('The screen is blank.');

  if (routes.length) job.record.source = 'replayed';
  else await job.popups?.inquire(job);
  const start = routes.length ? operator.screen : await startScreen(operator);
  const readings = routes.flatMap((route) => route.read ?? []);
  const { value, reading } = await (routes.length ? replayOutput(job, output, readings) : extract(job, output));
  const mended: Route | undefined = routes.find((route) => route.read && 'binding' in route.read);
  if (reading) {
    const route = lookingRoute(start, { proof: [], read: reading }, wording);
    keepRoute(job, mended ? { ...route, from: mended.from } : route, mended);
  }
  return value;
}
