import { z } from 'zod/v4';
import { ConfigError } from '../../../core/errors.js';
import { knownKeys, milliseconds, parseOptions, text, textOrSecret, wholeNumber } from '../../../core/options.js';
import { Secret } from '../../../core/secret.js';
import { quote } from '../../../core/text.js';
import { tool, type Tool, type ToolContext, type ToolResult } from '../tool.js';
import { download } from './download.js';
import { parseHost, whyNotListed, type Host } from './hosts.js';

const QUERY = '{query}';
const MAX_BYTES = 2_000_000;
const LONGEST_ADDRESS = 2000;

/** What `webTool()` takes. */
export interface WebToolOptions {
  /** All that it may ask, through a redirect too: `'example.com'`, `'localhost:8025'`, `'*.example.com'`. */
  hosts: string[];
  /** Makes it a search. The model gives only the words, which take the place of `{query}` in this address. */
  search?: string;
  /** For the search endpoint, such as its key. No other origin gets them. */
  headers?: Record<string, string | Secret>;
  /** For the model: what is to be found there. */
  description?: string;
  /** Cuts the value that the goal needs out of a page's text, or out of the data of a JSON answer. */
  pick?: (content: unknown) => ToolResult | Promise<ToolResult>;
  /** Of one answer. Defaults to 2 MB. */
  maxBytes?: number;
  /** Milliseconds for one call, with its redirects. Defaults to 15 s. */
  timeout?: number;
}

const HOSTS = "a list of hosts, such as ['example.com'].";

const optionsSchema = knownKeys({
  hosts: z.array(text, { error: HOSTS }).min(1, { error: HOSTS }),
  search: text.optional(),
  headers: z.record(z.string(), textOrSecret, { error: 'an object of names and values.' }).optional(),
  description: text.optional(),
  pick: z.custom<WebToolOptions['pick']>((value) => typeof value === 'function', { error: 'a function.' }).optional(),
  maxBytes: wholeNumber.default(MAX_BYTES),
  timeout: milliseconds.optional(),
});

function expectEndpoint(search: string, hosts: Host[]): void {
  if (!/^[^/]*\/\/[^/?#{]+[/?][^#]*\{query\}/.test(search))
    throw new ConfigError(`The option search needs ${QUERY} after its host, as in https://example.com/?q=${QUERY}.`);
  const why = whyNotListed(search, hosts);
  if (why) throw new ConfigError(`The option search cannot be used: ${why}.`);
}

/** Checked here, since the error of `fetch` would quote the value. */
function headersOf(given: WebToolOptions['headers'] = {}): Record<string, string> {
  const headers = new Headers();
  for (const [name, value] of Object.entries(given)) {
    try {
      headers.set(name, value instanceof Secret ? value.reveal() : value);
    } catch {
      throw new ConfigError(
        `The header ${quote(name)} cannot be sent. Its name may have no spaces, and its value is one line of Latin-1 text.`,
      );
    }
  }
  return Object.fromEntries(headers);
}

/**
 * A tool that reads web pages, or asks one search endpoint, from the listed hosts only.
 *
 * @example
 * const help = webTool({ hosts: ['help.example.com'] });
 * const search = webTool({ hosts: ['api.example.com'], search: 'https://api.example.com/find?q={query}' });
 */
export function webTool(options: WebToolOptions): Tool {
  const given = parseOptions(optionsSchema, options, 'The argument of webTool()');
  const { search, pick, maxBytes, timeout } = given;
  const hosts = given.hosts.map(parseHost);
  const describe = (what: string) => [what, given.description].filter(Boolean).join(' ');
  const headers = headersOf(given.headers);
  const read = async (address: string, { signal }: ToolContext) => {
    const page = await download(address, { hosts, maxBytes, headers, signal });
    const { readable } = await import('./readable.js');
    const content = readable(page);
    return pick ? pick(content) : (content as ToolResult);
  };

  if (search) {
    expectEndpoint(search, hosts);
    return tool({
      description: describe('Searches, and returns what was found.'),
      parameters: z.object({ query: z.string().min(1).max(LONGEST_ADDRESS) }),
      execute: ({ query }, context) => read(search.replaceAll(QUERY, encodeURIComponent(query)), context),
      timeout,
    });
  }
  if (given.headers) throw new ConfigError('The option headers is for a search endpoint. Set search, or leave it out.');
  return tool({
    description: describe(`Reads a web page by its whole http or https address, on ${given.hosts.join(', ')} only.`),
    parameters: z.object({ url: z.string().max(LONGEST_ADDRESS) }),
    execute: ({ url }, context) => read(url, context),
    timeout,
  });
}
