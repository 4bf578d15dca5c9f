/** Node's own `fetch` gives up on an answer after this long, whatever its signal says. */
const FETCH_LIMIT = 300_000;

interface Call {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

/** A `fetch` that can wait `timeout` milliseconds for an answer, as for a grid's queue or a slow model. */
export async function patientFetch(
  url: string,
  call: Call,
  timeout: number,
): Promise<
  Pick<Response, 'status' | 'text'> & { headers: Iterable<[string, string]>; body: AsyncIterable<Uint8Array> | null }
> {
  if (timeout < FETCH_LIMIT) return fetch(url, call);
  const undici = await import('undici');
  // The global dispatcher is where a user sets a proxy.
  const dispatcher = undici
    .getGlobalDispatcher()
    .compose((dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler));
  return undici.fetch(url, { ...call, dispatcher });
}
