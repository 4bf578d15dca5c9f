import { ConfigError } from '../core/errors.js';
import type { ModelOptions } from '../core/settings.js';
import { isHttpUrl } from '../core/text.js';
import type { Model, ModelSettings } from './model.js';
import { listedPrice } from './prices.js';

/** A small model made for operating user interfaces. It sees pictures and keeps to a strict schema. */
export const DEFAULT_MODEL = 'gpt-5.4-mini';
/** Enough thought to pick the right row. Other models get no default, as many refuse the parameter. */
const DEFAULT_EFFORT = 'low';
const DEFAULT_TIMEOUT = 120_000;

/** Fills the `model` option in from the environment and the defaults. It loads nothing and calls nobody. */
export function resolveModel(
  option: string | ModelOptions | undefined,
  env: Record<string, string | undefined>,
): ModelSettings {
  const options = typeof option === 'string' ? { name: option } : (option ?? {});
  const name = firstSet(options.name, env.AGENT_MODEL) ?? DEFAULT_MODEL;
  const baseURL = firstSet(options.baseURL, env.OPENAI_BASE_URL);
  if (baseURL !== undefined && !isHttpUrl(baseURL)) {
    throw new ConfigError(
      `The model's base URL "${baseURL.replace(/[^/]*@|\?.*/g, '')}" is not an http or https URL. ` +
        'Set model.baseURL or OPENAI_BASE_URL to one such as "http://localhost:11434/v1".',
    );
  }
  return {
    name,
    baseURL,
    apiKey: firstSet(options.apiKey, env.OPENAI_API_KEY),
    price: options.price,
    effort: options.effort ?? (name === DEFAULT_MODEL ? DEFAULT_EFFORT : undefined),
    vision: options.vision ?? 'auto',
    timeout: options.timeout ?? DEFAULT_TIMEOUT,
  };
}

/** Whether there is anyone to ask. A local server needs no key. */
export function canCall({ apiKey, baseURL }: ModelSettings): boolean {
  return apiKey !== undefined || baseURL !== undefined;
}

/** Loads the SDK and the price table, which a replay never pays for. It sends no request. */
export async function connectModel(settings: ModelSettings): Promise<Model> {
  const { ChatModel } = await import('./client.js');
  return new ChatModel({ ...settings, price: settings.price ?? (await listedPrice(settings)) });
}

/** CI systems turn a secret that is not defined into an empty variable. */
function firstSet(...values: (string | undefined)[]): string | undefined {
  return values.map((value) => value?.trim()).find(Boolean);
}
