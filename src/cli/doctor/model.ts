import { GIVE_PRICE, unpriced, UNPRICED_TOKENS, type Limits } from '../../agent/limits.js';
import { count, dollars, quote } from '../../core/text.js';
import type { Settings } from '../../fixtures/settings.js';
import { canCall, connectModel } from '../../model/connect.js';
import { endpointOf } from '../../model/endpoint.js';
import type { Model } from '../../model/model.js';
import { checkAbilities } from './abilities.js';
import { caught, failure, note, ok, warning, type Finding, type Findings } from './finding.js';

const SET_KEY = 'Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model. A goal needs a model once, to be recorded.';

interface Terms {
  hasFlows: boolean;
  modelCall: boolean;
}

/** The option `model`, and each profile. */
export async function* checkModels(settings: Settings, { hasFlows, modelCall }: Terms): Findings {
  if (settings.flows.mode === 'replay')
    return yield note('Model', "None is called, since flows is 'replay', the default in CI.");
  for (const profile of [undefined, ...settings.models.profiles])
    for await (const finding of caught('Model', checkModel(settings, profile, modelCall)))
      yield hasFlows && finding.level === 'failure'
        ? warning(
            finding.topic,
            `${finding.text}\nRecorded goals replay all the same, but none can be recorded or healed.`,
          )
        : finding;
}

async function* checkModel({ models, limits }: Settings, profile: string | undefined, mayCall: boolean): Findings {
  const settings = models.settingsOf(profile);
  const title = profile === undefined ? settings.name : `${settings.name} (the profile ${quote(profile)})`;
  if (!canCall(settings)) return yield failure('Model', `There is no key for ${title}.\n${SET_KEY}`);
  const model = await connectModel(settings);
  yield ok('Model', `${title} at ${endpointOf(settings).url}, ${settings.apiKey ? 'with a key' : 'with no key'}`);
  const price = checkPrice(model, limits);
  yield price;
  if (price.level === 'failure') return;
  if (mayCall) yield* checkAbilities(model, settings, limits);
  else yield note('Answer', 'It was asked nothing, so its key and abilities are not checked.');
}

function checkPrice(model: Model, limits: Limits): Finding {
  const { name, price } = model;
  if (price) return ok('Price', `${dollars(price.input)} in and ${dollars(price.output)} out, for a million tokens`);
  const setBy = limits.purse?.setBy ?? limits.dollars?.setBy;
  if (setBy) return failure('Price', unpriced(model, setBy).message);
  const limit = count(limits.tokens?.value ?? UNPRICED_TOKENS, 'token');
  return warning(
    'Price',
    `The price of ${quote(name)} is not known, so no cost is counted, and a test stops at ${limit}.\n${GIVE_PRICE}`,
  );
}
