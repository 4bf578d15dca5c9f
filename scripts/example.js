import getPort from 'get-port';

/** The environment in which the example replays its committed flows: no model, and ports that are free. */
export async function replayEnvironment() {
  return {
    AGENT_FLOWS: 'replay',
    OPENAI_API_KEY: undefined,
    OPENAI_BASE_URL: undefined,
    SHOP_PORT: String(await getPort({ host: '127.0.0.1' })),
    PHONES_PORT: String(await getPort({ host: '127.0.0.1' })),
  };
}
