import { sparePort } from '../dist/bridge/appium/port.js';

/** The environment in which the example replays its committed flows: no model, and ports that are free. */
export async function replayEnvironment() {
  return {
    AGENT_FLOWS: 'replay',
    OPENAI_API_KEY: undefined,
    OPENAI_BASE_URL: undefined,
    SHOP_PORT: String(await sparePort()),
    PHONES_PORT: String(await sparePort()),
  };
}
