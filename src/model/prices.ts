import type { Price } from '../core/settings.js';
import type { ModelSettings } from './model.js';

/** Few enough tokens to stay below the dearer tiers for long prompts. */
const SAMPLE = 1000;

/** The model's price in the table that ships with `@pydantic/genai-prices`. Nothing is fetched. */
export async function listedPrice({ name, baseURL }: ModelSettings): Promise<Price | undefined> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  // Some models charge extra for the prompts that they cache unasked, and a budget has to allow for that.
  const usage = { input_tokens: SAMPLE, cache_write_tokens: SAMPLE, output_tokens: SAMPLE };
  const atEndpoint = baseURL === undefined ? null : calcPrice(usage, name, { providerApiUrl: baseURL });
  const cost = atEndpoint ?? calcPrice(usage, name);
  return cost ? { input: perMillion(cost.input_price), output: perMillion(cost.output_price) } : undefined;
}

function perMillion(dollars: number): number {
  return Number(((dollars * 1e6) / SAMPLE).toPrecision(10));
}
