import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { quote, shorten } from '../../core/text.js';
import type { Live } from '../live.js';
import { readJson } from './body.js';
import { admit, LOCKED_PAGE, SAFE_HEADERS, type Access } from './guard.js';
import { HttpError, httpErrorOf } from './errors.js';
import type { HttpRoute } from './route.js';
import { ROUTES } from './routes.js';

interface Env {
  Bindings: Pick<HttpBindings, 'incoming'> & { signal: AbortSignal };
}

export function createApp(live: Live, access: Access): Hono<Env> {
  const app = new Hono<Env>();
  app.use(async (context, next) => {
    try {
      admit(context.req, access);
      await next();
    } catch (error) {
      context.res = refuse(error, context);
    }
    for (const [name, value] of Object.entries(SAFE_HEADERS)) context.res.headers.append(name, value);
  });
  for (const route of ROUTES) {
    app.on(route.method, route.path, async (context) => {
      const input = await inputOf(route, context);
      return route.answer({ live, input, params: context.req.param(), signal: context.env.signal });
    });
  }
  for (const path of new Set(ROUTES.map((route) => route.path)))
    app.all(path, (context) => refuseMethod(path, context));
  app.notFound((context) => {
    const message = `There is no route ${quote(shorten(context.req.path, 200))}. /api/openapi.json lists them.`;
    return refuse(new HttpError(404, message, 'path'), context);
  });
  app.onError(refuse);
  return app;
}

async function inputOf({ method, limit }: HttpRoute, { req, env }: Context<Env>): Promise<unknown> {
  if (method === 'POST') return readJson(env.incoming, limit);
  const { token: _token, ...query } = req.query();
  // Only the API is strict: the page's address may carry what a browser or the page has added.
  return req.path === '/' ? {} : query;
}

function refuseMethod(path: string, context: Context<Env>): Response {
  const allowed = ROUTES.filter((route) => route.path === path).map((route) => route.method);
  context.header('Allow', allowed.join(', '));
  const message = `${path} takes ${allowed.join(' or ')}, not ${context.req.method}.`;
  return refuse(new HttpError(405, message, 'method'), context);
}

function refuse(error: unknown, context: Context<Env>): Response {
  const failure = httpErrorOf(error);
  if (failure.status === 401) {
    context.header('WWW-Authenticate', 'Bearer');
    const isPerson = context.req.path === '/' || context.req.header('Accept')?.includes('text/html');
    if (isPerson) return context.html(LOCKED_PAGE, 401);
  }
  return context.json(failure.toJSON(), failure.status);
}
