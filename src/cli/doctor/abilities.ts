// One small question with a picture and a strict schema, sent and paid for as any of a run's.
import { z } from 'zod/v4';
import { untilAccepted } from '../../agent/ask.js';
import type { Limits } from '../../agent/limits.js';
import { Meter } from '../../agent/meter.js';
import { dollars } from '../../core/text.js';
import { KEEP_TO_SCHEMA } from '../../model/answer.js';
import { fit } from '../../model/body.js';
import { endpointOf } from '../../model/endpoint.js';
import { mannerOf, type Manner } from '../../model/manner.js';
import type { Model, ModelPicture, ModelRequest, ModelSettings } from '../../model/model.js';
import { costOf } from '../../model/prices.js';
import { strictSchema } from '../../model/strict.js';
import { worstCaseInputTokens } from '../../model/tokens.js';
import { caught, note, ok, warning, type Finding, type Findings } from './finding.js';

/** Not the colour that a model would guess. */
const COLOUR = 'purple';
const SIZE = { width: 64, height: 64 };
/** Room for some reasoning before an answer of one word. */
const OUTPUT_TOKENS = 1000;
const answer = z.object({ colour: z.enum(['red', 'green', 'blue', COLOUR, 'white', 'no picture']) });

/** What each model has shown, so that projects and profiles which share one pay once. */
const known = new Map<string, Finding[]>();

export async function* checkAbilities(model: Model, settings: ModelSettings, limits: Limits): Findings {
  const key = JSON.stringify(settings);
  const earlier = known.get(key);
  if (earlier) return yield* earlier;
  const request = await requestFor(model);
  const manner = mannerOf(model.name, endpointOf(settings).url);
  const worst = { input: worstCaseInputTokens(fit(request, manner), model.name), output: OUTPUT_TOKENS };
  const cost = model.price ? `at most ${dollars(costOf(worst, model.price))} a try` : 'a price that is not known';
  yield note('Answer', `Asking it one small question, for ${cost}. --no-model-call leaves this out.`);
  const findings: Finding[] = [];
  for await (const finding of caught('Answer', ask(model, request, { manner, limits }))) findings.push(finding);
  known.set(key, findings);
  yield* findings;
}

async function requestFor({ vision }: Model): Promise<ModelRequest> {
  return {
    system: 'This is a check of the connection. Answer at once.',
    text: 'Which colour fills the picture?',
    picture: vision === false ? undefined : await swatch(),
    schema: { name: 'colour', json: strictSchema(answer) },
    maxOutputTokens: OUTPUT_TOKENS,
  };
}

async function swatch(): Promise<ModelPicture> {
  const { default: sharp } = await import('sharp');
  const picture = sharp({ create: { ...SIZE, channels: 3, background: COLOUR } });
  return { jpeg: await picture.jpeg().toBuffer(), size: SIZE };
}

async function* ask(
  model: Model,
  request: ModelRequest,
  { manner, limits }: { manner: Manner; limits: Limits },
): Findings {
  const meter = new Meter(limits);
  const notes: string[] = [];
  let tries = 0;
  const send = async (refusal: string) => {
    tries++;
    const reply = await model.ask({ ...request, text: request.text + refusal }, meter, new AbortController().signal);
    notes.push(...reply.notes);
    return reply;
  };
  const checked = await untilAccepted({ model, send }, { answer }, { check: ({ colour }) => ({ value: colour }) });
  yield ok('Answer', model.price ? `It answered, for ${dollars(meter.usage.cost)}` : 'It answered');
  for (const text of notes.filter((each) => each.includes('effort')))
    yield warning('Effort', `${text}\nSet model.effort to one that it takes.`);
  yield manner.format === 'json_schema' && tries === 1
    ? ok('JSON', 'It keeps to a strict schema')
    : warning('JSON', `It is not held to a strict schema, so some answers will be asked for twice.\n${KEEP_TO_SCHEMA}`);
  yield sightOf(manner, request.picture && 'value' in checked ? checked.value : undefined);
}

/** `seen` is unset when no picture was offered. */
function sightOf({ takesPictures }: Manner, seen: string | undefined): Finding {
  const fix = 'Use a model that sees, or set model.vision to false.';
  if (!takesPictures) return warning('Pictures', `The server refuses them, so the model goes by text alone.\n${fix}`);
  if (seen === undefined) return note('Pictures', 'None is sent, since model.vision is false.');
  return seen === COLOUR
    ? ok('Pictures', 'It sees them')
    : warning('Pictures', `The server took a ${COLOUR} picture, but the model saw "${seen}".\n${fix}`);
}
