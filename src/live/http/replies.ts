// The kinds of answer. Each knows how to send itself, and what the OpenAPI description says of it.
import { z } from 'zod/v4';
import { chatSummaryShape, overviewShape, taskShape, type LiveEvent } from '../shapes.js';
import type { Events } from './follow.js';

export interface Outcome {
  status: number;
  description: string;
  mediaType?: string;
  shape?: z.ZodType;
}

export interface Reply<Result> {
  outcomes: Outcome[];
  send: (result: Result) => Response;
}

/** Proxies and Node's fetch drop a stream that stays silent. */
const HEARTBEAT = 15_000;

export const eventShape = z.discriminatedUnion('type', [
  z.object({ type: z.literal('overview'), overview: overviewShape }),
  z.object({ type: z.literal('chat'), chat: chatSummaryShape }),
  z.object({ type: z.literal('task'), task: taskShape }),
  z.object({ type: z.literal('deleted'), chat: z.string() }),
]) satisfies z.ZodType<LiveEvent>;

export function json<Shape extends z.ZodType>(shape: Shape, description: string, status = 200): Reply<z.output<Shape>> {
  return {
    outcomes: [{ status, description, mediaType: 'application/json', shape }],
    send: (result) => Response.json(result, { status }),
  };
}

export const done: Reply<void> = {
  outcomes: [{ status: 204, description: 'Done.' }],
  send: () => new Response(null, { status: 204 }),
};

export const jpeg: Reply<Buffer> = {
  outcomes: [{ status: 200, description: 'The picture, with its secrets blanked.', mediaType: 'image/jpeg' }],
  send: (picture) => new Response(new Uint8Array(picture), { headers: { 'Content-Type': 'image/jpeg' } }),
};

export function orNothing<Result>(reply: Reply<Result>, description: string): Reply<Result | undefined> {
  return {
    outcomes: [...reply.outcomes, { status: 204, description }],
    send: (result) => (result === undefined ? done.send() : reply.send(result)),
  };
}

/** `policy` is its Content Security Policy, unless the page carries its own. */
export const page: Reply<{ html: string; policy?: string }> = {
  outcomes: [{ status: 200, description: 'A page that loads nothing from the web.', mediaType: 'text/html' }],
  send: ({ html, policy }) =>
    new Response(html, {
      headers: { 'Content-Type': 'text/html; charset=utf-8', ...(policy && { 'Content-Security-Policy': policy }) },
    }),
};

export const stream: Reply<Events> = {
  outcomes: [
    {
      status: 200,
      description: 'Server-sent events. The schema is that of each `data`, which holds the whole of what changed.',
      mediaType: 'text/event-stream',
      shape: eventShape,
    },
  ],
  send: (events) => new Response(serverSent(events), { headers: { 'Content-Type': 'text/event-stream' } }),
};

/** It takes an event only when the socket has room, so those that wait can still be replaced by newer ones. */
function serverSent(events: Events): ReadableStream<Uint8Array> {
  let heartbeat: NodeJS.Timeout | undefined;
  let isCancelled = false;
  return new ReadableStream(
    {
      async pull(controller) {
        heartbeat = setInterval(() => controller.enqueue(Buffer.from(':\n\n')), HEARTBEAT);
        const { done, value } = await events.next().finally(() => clearInterval(heartbeat));
        if (isCancelled) return;
        if (done) controller.close();
        else controller.enqueue(Buffer.from(`data: ${JSON.stringify(value)}\n\n`));
      },
      cancel() {
        isCancelled = true;
        clearInterval(heartbeat);
      },
    },
    { highWaterMark: 0 },
  );
}
