// Stands where a grid would. It holds each request to what the vendor documents, and passes the rest on to Appium.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

type Fields = Record<string, unknown>;

interface Contract {
  /** The capability with its options, and the ones of those that it documents. */
  options?: { key: string; known: string[]; name: string; build: string };
  app: RegExp;
  /** The status that a script sets, if it is one of the vendor's. */
  statusOf(script: string): string | undefined;
}

const SHARED = ['appiumVersion', 'idleTimeout', 'accessKey'];

const CONTRACTS: Record<string, Contract> = {
  browserstack: {
    options: { key: 'bstack:options', known: ['userName', 'deviceName'], name: 'sessionName', build: 'buildName' },
    app: /^bs:\/\//,
    statusOf(script) {
      const call = JSON.parse(/^browserstack_executor: (.*)/s.exec(script)?.[1] ?? '{}');
      return call.action === 'setSessionStatus' ? call.arguments.status : undefined;
    },
  },
  sauce: {
    options: { key: 'sauce:options', known: ['username'], name: 'name', build: 'build' },
    app: /^(storage|https):/,
    statusOf: (script) => ({ 'sauce:job-result=true': 'passed', 'sauce:job-result=false': 'failed' })[script],
  },
  lambdatest: {
    options: { key: 'LT:Options', known: ['username', 'w3c', 'isRealMobile'], name: 'name', build: 'build' },
    app: /^lt:\/\//,
    statusOf: (script) => /^lambda-status=(passed|failed)$/.exec(script)?.[1],
  },
  selenium: { app: /^https:/, statusOf: () => undefined },
};

export interface GridSession {
  grid: string;
  name?: string;
  build?: string;
  capabilities: Fields;
  /** Its scripts, each status that it was given, and 'ended', in order. */
  events: string[];
}

interface Setup {
  appium: string;
  /** What it puts in the place of an uploaded app, and the phone that it picks. */
  relay: Fields;
  user: string;
  key: string;
}

/** Each grid is at /<its name>/wd/hub. A session named "…unmarkable…" cannot be marked, nor one named "…refused…" started. */
export async function startGrids({ appium, relay, user, key }: Setup) {
  const sessions = new Map<string, GridSession>();
  const faults: string[] = [];
  const refusal = (error: string, message: string) => Response.json({ value: { error, message } }, { status: 500 });
  const forward = (method: string, path: string, body?: string) =>
    fetch(appium + path, { method, body: body || undefined, headers: { 'content-type': 'application/json' } });

  async function create(grid: string, capabilities: Fields): Promise<Response> {
    const { options } = CONTRACTS[grid]!;
    const { [options?.key ?? '']: given = {}, 'appium:app': _, ...rest } = capabilities;
    const own = given as Record<string, string>;
    const session = {
      grid,
      capabilities,
      events: [],
      ...(options && { name: own[options.name], build: own[options.build] }),
    };
    const echo = { ...capabilities, 'se:cdp': `wss://${user}:${key}@grid.test`, accessKey: key };
    if (session.name?.includes('refused'))
      return refusal('session not created', `No device for ${JSON.stringify(echo)}`);
    faults.push(...faultsOf(CONTRACTS[grid]!, capabilities).map((fault) => `${grid}: ${fault}`));
    const answer = await forward(
      'POST',
      '/session',
      JSON.stringify({ capabilities: { alwaysMatch: { ...rest, ...relay } } }),
    );
    if (!answer.ok) return answer;
    const { value } = await answer.json();
    sessions.set(value.sessionId, session);
    return Response.json({ value: { ...value, capabilities: { ...echo, ...value.capabilities } } });
  }

  async function respond(method: string, url: string, body: string): Promise<Response> {
    const [, grid = '', path = '', id = ''] = /^\/(\w+)\/wd\/hub(\/session\/?([^/]*).*)/.exec(url) ?? [];
    if (path === '/session') return create(grid, JSON.parse(body).capabilities.alwaysMatch);
    const session = sessions.get(id);
    if (!session) return refusal('invalid session id', url);
    const script: string | undefined = path.endsWith('/execute/sync') ? JSON.parse(body).script : undefined;
    const status = script && CONTRACTS[grid]!.statusOf(script);
    if (status && session.name?.includes('unmarkable')) return refusal('unknown error', 'The dashboard is down');
    if (script === 'echo') return refusal('unknown error', `Not for ${user}:${key}`);
    if (script) session.events.push(status ?? script);
    if (method === 'DELETE' && path.endsWith(id)) session.events.push('ended');
    return status ? Response.json({ value: null }) : forward(method, path, body);
  }

  const server = createServer(async (request, response) => {
    const { method = '', url = '', headers } = request;
    const isKnown = headers.authorization === `Basic ${btoa(`${user}:${key}`)}`;
    if (!isKnown) faults.push(`${method} ${url} came without the credentials`);
    const answer = isKnown ? await respond(method, url, await text(request)) : new Response('Denied', { status: 401 });
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(await answer.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    urlOf: (grid: string) => `http://${user}:${encodeURIComponent(key)}@127.0.0.1:${port}/${grid}/wd/hub`,
    sessions: () => [...sessions.values()],
    /** What was sent that the vendor would refuse. */
    faults,
    close: () => server.close().closeAllConnections(),
  };
}

function faultsOf({ options, app }: Contract, capabilities: Fields): string[] {
  const { 'appium:app': reference } = capabilities as Record<string, string | undefined>;
  const faults = reference === undefined || app.test(reference) ? [] : ['the app is not one that it can fetch'];
  if (!options) return faults;
  const given = Object.keys(capabilities[options.key] ?? {});
  const known = [...SHARED, ...options.known, options.name, options.build];
  return [
    ...faults,
    ...(given.includes('appiumVersion') ? [] : ['it would start Appium 1']),
    ...given.filter((name) => !known.includes(name)).map((name) => `there is no option ${name}`),
    ...Object.keys(capabilities).flatMap((name) => (/(Port|Path)$/.test(name) ? [`${name} is not allowed`] : [])),
  ];
}
