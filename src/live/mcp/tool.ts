import type { CallToolResult, McpServer, StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod/v4';
import { messageOf } from '../../core/errors.js';
import { validate } from '../http/validate.js';
import type { Saved } from '../shapes.js';
import { Call } from './call.js';
import { LiveClient, type Address } from './client.js';
import { LATE, type Errands } from './errands.js';

/** `dir` is the config's folder. */
export type Reached = Address & { dir: string };

/** The project's live server, as the command that serves MCP knows it. */
export interface Host {
  /** The running server, which is started if there is none. */
  reach(): Promise<Reached>;
}

/** What lasts from one call to the next. */
export interface Session {
  host: Host;
  starts: Errands<Reached>;
  saves: Errands<Saved>;
}

export interface Context extends Pick<Session, 'saves'> {
  live: LiveClient;
  dir: string;
  call: Call;
}

export interface Outcome<Result> {
  result: Result;
  picture?: Buffer;
  isError?: boolean;
}

interface Declaration<Input, Result> {
  title: string;
  description: string;
  annotations: ToolAnnotations;
  takes: z.ZodType<Input>;
  gives: z.ZodType<Result>;
  run: (input: Input, context: Context) => Promise<Outcome<NoInfer<Result>>>;
}

export type Tool = (server: McpServer, session: Session) => void;

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
/** What the agent does in an app may not be undone, and may reach the app's servers. */
export const ACTS: ToolAnnotations = { readOnlyHint: false, destructiveHint: true, openWorldHint: true };

export const next = z.string().describe('What to call next.');

/** The SDK turns what `run` throws into a tool error with its message. */
export function tool<Input, Result extends Record<string, unknown>>(
  name: string,
  { takes, gives, run, ...about }: Declaration<Input, Result>,
): Tool {
  return (server, session) => {
    const schemas = { inputSchema: standard(takes), outputSchema: standard<Record<string, unknown>>(gives) };
    server.registerTool(name, { ...about, ...schemas }, async (input, request) => {
      const call = new Call(request);
      const { dir, ...address } = await reach(session, call);
      return resultOf(await run(input, { live: new LiveClient(address), dir, call, saves: session.saves }));
    });
  };
}

async function reach({ host, starts }: Session, call: Call): Promise<Reached> {
  await call.report('Connecting to live mode');
  const reached = await starts.join('live', () => host.reach(), call.secondsLeft());
  if (reached === LATE) throw new Error('Live mode is still starting, so nothing was done. Make the same call again.');
  if (call.isCancelled) throw new Error('The call was cancelled, and nothing was done.');
  return reached;
}

/** Some clients show a model only the text, and others only the structured content, so each has it all. */
function resultOf({ result, picture, isError }: Outcome<Record<string, unknown>>): CallToolResult {
  const content: CallToolResult['content'] = [{ type: 'text', text: JSON.stringify(result) }];
  if (picture) content.push({ type: 'image', mimeType: 'image/jpeg', data: picture.toString('base64') });
  return { content, structuredContent: result, ...(isError && { isError }) };
}

/** The SDK would convert a schema with its own copy of zod, which cannot read the descriptions of a project's 3.25. */
function standard<T>(shape: z.ZodType<T>): StandardSchemaWithJSON<unknown, T> {
  const check = (given: unknown) => {
    try {
      return { value: validate(shape, given) };
    } catch (error) {
      return { issues: [{ message: messageOf(error) }] };
    }
  };
  const describe = () => ({ ...z.toJSONSchema(shape, { io: 'input' }) });
  const jsonSchema = { input: describe, output: describe };
  return { '~standard': { version: 1, vendor: 'playwright-mobile-agent', validate: check, jsonSchema } };
}
