import type { Price } from '../core/settings.js';
import type { ModelSettings, Tokens } from './model.js';

/** Few enough tokens to stay below the dearer tiers for long prompts. */
const SAMPLE = 1000;

/** The model's price in the table that ships with `@pydantic/genai-prices`. Nothing is fetched. */
export async function listedPrice({ name, baseURL }: ModelSettings): Promise<Price | undefined> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const priceOf = (usage: Record<string, number>) =>
    (baseURL === undefined ? null : calcPrice(usage, name, { providerApiUrl: baseURL })) ?? calcPrice(usage, name);
  // Some models charge extra for the prompts that they cache unasked, and a budget has to allow for that.
  const fresh = priceOf({ input_tokens: SAMPLE, cache_write_tokens: SAMPLE, output_tokens: SAMPLE });
  const cached = priceOf({ input_tokens: SAMPLE, cache_read_tokens: SAMPLE });
  if (!fresh || !cached) return undefined;
  return {
    input: perMillion(fresh.input_price),
    output: perMillion(fresh.output_price),
    cachedInput: perMillion(cached.input_price),
  };
}

/** In dollars. */
export function costOf({ input, output, cached = 0 }: Tokens, price: Price | undefined): number {
  if (!price) return 0;
  return ((input - cached) * price.input + cached * (price.cachedInput ?? price.input) + output * price.output) / 1e6;
}

function perMillion(dollars: number): number {
  return Number(((dollars * 1e6) / SAMPLE).toPrecision(10));
}
