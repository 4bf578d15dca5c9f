import { OutputError } from '../../core/errors.js';
import { expectWhole, survey } from '../../drive/survey.js';
import { readBinding } from '../../flows/bindings/index.js';
import { isUnchanged } from '../../flows/digest.js';
import type { Reading } from '../../flows/flow.js';
import { patiently, type Stage } from '../../flows/replay/stage.js';
import { plainValue } from '../../model/output/index.js';
import type { Screen } from '../../screen/screen.js';
import type { Output } from '../goal.js';
import type { Job } from '../job.js';
import { contextOf, parse, showOutput, type Read } from '../output.js';

async function readOnce(job: Job, output: Output, readings: Reading[]): Promise<Read | { miss: string }> {
  const { operator, wording } = job;
  let whole: Screen | undefined;
  let miss = 'the screen is not the one that the model read, and this output needs a model';
  for (const reading of readings) {
    const glance =
      'binding' in reading && !reading.scroll && !whole
        ? readBinding(reading.binding, contextOf(job, output, operator.screen))
        : undefined;
    if (glance && 'cited' in glance)
      return { ...glance, plain: plainValue(output.shape, glance.cited), page: operator.screen };
    const page = (whole ??= await survey(operator));
    if ('digest' in reading || reading.scroll) expectWhole(page);
    if ('digest' in reading) {
      if (await isUnchanged(reading.digest, { page, wording, proof: [] }, operator))
        return { plain: reading.answer, page };
      continue;
    }
    const read = readBinding(reading.binding, contextOf(job, output, page));
    if ('cited' in read) return { ...read, plain: plainValue(output.shape, read.cited), page };
    ({ miss } = read);
  }
  return { miss };
}

/** Reads the output live, by the first of the readings that fits the screen. */
export async function reread(
  job: Job,
  stage: Stage,
  { output, readings }: { output: Output; readings: Reading[] },
): Promise<{ value: unknown } | { miss: string }> {
  const read = await patiently(
    stage,
    () => readOnce(job, output, readings),
    (result) => 'plain' in result,
  );
  if ('miss' in read) return read;
  await showOutput(job, output, read);
  const parsed = await parse(job, output, read);
  if ('problem' in parsed)
    throw new OutputError(`What the screen shows does not fit the output's schema.\n${parsed.problem}`);
  return parsed;
}
