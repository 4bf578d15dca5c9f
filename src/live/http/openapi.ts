import { createRequire } from 'node:module';
import { z } from 'zod/v4';
import * as shapes from '../shapes.js';
import { errorShape } from './errors.js';
import { eventShape, type Outcome } from './replies.js';
import { nothing } from './requests.js';
import type { HttpRoute } from './route.js';

type Schema = z.core.JSONSchema.BaseSchema;

const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string };

const PARAM = /:(\w+)/g;

/** The shapes that a generated client should have a name for. */
const NAMED: Record<string, z.ZodType> = {
  Overview: shapes.overviewShape,
  Phone: shapes.phoneShape,
  ChatSummary: shapes.chatSummaryShape,
  Chat: shapes.chatShape,
  Task: shapes.taskShape,
  Step: shapes.stepShape,
  Message: shapes.messageShape,
  Card: shapes.cardShape,
  Usage: shapes.usageShape,
  Draft: shapes.draftShape,
  Saved: shapes.savedShape,
  Event: eventShape,
  Error: errorShape,
};

const REFUSED = {
  description: [
    '400: a bad field. 401: no token, or a wrong one. 403: a foreign Host or Origin. 404: no such thing.',
    '409: not in this state. 413: too large. 415: not JSON. 502: the phone failed.',
  ].join(' '),
  mediaType: 'application/json',
  shape: errorShape,
};

export function describeApi(routes: HttpRoute[]) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes)
    (paths[route.path.replace(PARAM, '{$1}')] ??= {})[route.method.toLowerCase()] = operationOf(route);
  return {
    openapi: '3.1.0',
    info: { title: 'playwright-mobile-agent live', version, description: 'Give goals to the phones of a project.' },
    servers: [{ url: '/' }],
    security: [{ bearer: [] }],
    paths,
    components: {
      schemas: schemasOf(NAMED),
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'The token in the address that live mode prints.' },
        query: { type: 'apiKey', in: 'query', name: 'token', description: 'The same token, on a GET only.' },
      },
    },
  };
}

function operationOf({ method, path, id, summary, takes, outcomes }: HttpRoute) {
  const input = bare(z.toJSONSchema(takes, { io: 'input' }));
  const inPath = [...path.matchAll(PARAM)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries(input.properties ?? {}).map(([name, schema]) => ({ name, in: 'query', schema }));
  const requestBody = { required: !takes.safeParse({}).success, content: { 'application/json': { schema: input } } };
  return {
    operationId: id,
    summary,
    parameters: method === 'POST' ? inPath : [...inPath, ...inQuery],
    ...(method === 'POST' && takes !== nothing && { requestBody }),
    ...(method === 'GET' && { security: [{ bearer: [] }, { query: [] }] }),
    responses: {
      ...Object.fromEntries(outcomes.map((outcome) => [outcome.status, responseOf(outcome)])),
      default: responseOf(REFUSED),
    },
  };
}

function responseOf({ description, mediaType, shape }: Omit<Outcome, 'status'>) {
  if (!mediaType) return { description };
  return { description, content: { [mediaType]: shape ? { schema: schemaOf(shape) } : {} } };
}

function schemaOf(shape: z.ZodType): Schema | undefined {
  const name = Object.keys(NAMED).find((each) => NAMED[each] === shape);
  return name ? { $ref: referenceTo(name) } : schemasOf({ ...NAMED, unnamed: shape }).unnamed;
}

/** Each refers to the others by name. As inputs they allow further fields, which a later version may add. */
function schemasOf(named: Record<string, z.ZodType>): Record<string, Schema> {
  const registry = z.registry<{ id: string }>();
  for (const [id, shape] of Object.entries(named)) registry.add(shape, { id });
  const { schemas } = z.toJSONSchema(registry, { uri: referenceTo, io: 'input' });
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, bare(schema)]));
}

function referenceTo(name: string): string {
  return `#/components/schemas/${name}`;
}

/** Without what would make it a document of its own. */
function bare({ $schema: _dialect, $id: _uri, id: _id, ...schema }: Schema): Schema {
  return schema;
}
