import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod/v4';
import { AgentError, messageOf } from '../../core/errors.js';
import { Secrets } from '../../core/secrets.js';
import { RequestError } from '../live.js';

export const errorShape = z.object({
  error: z.object({
    message: z.string().describe('The cause, and the way out.'),
    field: z.string().optional().describe('The part of the request that is to blame, such as "files.0.base64".'),
  }),
});

/** An answer with an error's status. */
export class HttpError extends Error {
  readonly status: ContentfulStatusCode;
  readonly field: string | undefined;

  constructor(status: ContentfulStatusCode, message: string, field?: string) {
    super(message);
    this.status = status;
    this.field = field;
  }

  /** A driver's or a library's message may quote what was typed. */
  toJSON(): z.output<typeof errorShape> {
    return { error: { message: new Secrets().mask(this.message), field: this.field } };
  }
}

const STATUSES = { invalid: 400, unknown: 404, conflict: 409 } as const;

export function httpErrorOf(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof RequestError) return new HttpError(STATUSES[error.kind], error.message, error.field);
  if (error instanceof AgentError) return new HttpError(502, error.message);
  return new HttpError(500, `Live mode could not do that: ${messageOf(error)}`);
}
