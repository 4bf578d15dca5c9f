import { unescape } from 'node:querystring';
import { ConfigError } from '../core/errors.js';
import { escapeRegExp } from '../core/text.js';
import type { ModelSettings } from './model.js';

const OPENAI_URL = 'https://api.openai.com/v1';
const AZURE_HOST = /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/;
/** Azure takes an Entra ID token, which is a JWT, as a bearer token, and a key in a header of its own. */
const JWT = /^eyJ[\w-]*\.[\w-]+\./;
/** A shorter value in a URL's query is a setting, and masking it would garble a message. */
const SHORTEST_KEY = 12;

/** Where a model's requests go, and how they are signed. */
export interface Endpoint {
  /** Without credentials or a query, so that it can be shown. */
  url: string;
  query: Record<string, string>;
  /** Null takes away a header that the SDK would add. */
  headers: Record<string, string | null>;
  /** Takes this endpoint's credentials out of what a server said. */
  mask(text: string): string;
}

function isAzure({ hostname, pathname, searchParams }: URL): boolean {
  return AZURE_HOST.test(hostname) || pathname.includes('/openai/deployments/') || searchParams.has('api-version');
}

/** Consoles give the URL of the whole call, or in Azure's case that of the resource. */
function pathOf({ hostname, pathname }: URL): string {
  const path = pathname.replace(/(\/chat\/completions)?\/*$/, '');
  return path === '' && AZURE_HOST.test(hostname) ? '/openai/v1' : path;
}

function loginOf({ username, password }: URL): { password: string; basic: string } | undefined {
  if (!username && !password) return undefined;
  const basic = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
  return { password: unescape(password || username), basic };
}

function headersOf(url: URL, apiKey: string | undefined): Endpoint['headers'] {
  const login = loginOf(url);
  const isApiKey = apiKey !== undefined && isAzure(url) && !JWT.test(apiKey);
  const bearer = apiKey === undefined || isApiKey ? null : `Bearer ${apiKey}`;
  return { authorization: login ? `Basic ${login.basic}` : bearer, ...(isApiKey && { 'api-key': apiKey }) };
}

export function endpointOf({ baseURL = OPENAI_URL, apiKey }: Pick<ModelSettings, 'baseURL' | 'apiKey'>): Endpoint {
  if (apiKey && /[^ -~]/.test(apiKey)) {
    throw new ConfigError(
      "The model's key has a line break or another character that no key has. " +
        'Copy it into OPENAI_API_KEY or model.apiKey again.',
    );
  }
  const url = new URL(baseURL);
  const query = Object.fromEntries(url.searchParams);
  const inQuery = [...url.searchParams]
    .filter(([name, value]) => name !== 'api-version' && value.length >= SHORTEST_KEY)
    .map(([, value]) => value);
  const keys = [apiKey, ...Object.values(loginOf(url) ?? {}), ...inQuery]
    .flatMap((key) => (key ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)] : []))
    .sort((one, other) => other.length - one.length);
  const pattern = new RegExp(keys.map(escapeRegExp).join('|'), 'g');
  return {
    url: url.origin + pathOf(url),
    query,
    headers: headersOf(url, apiKey),
    mask: (text) => (keys.length ? text.replace(pattern, '[key]') : text),
  };
}
