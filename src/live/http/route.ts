import type { z } from 'zod/v4';
import type { Live } from '../live.js';
import { USUAL_LIMIT } from './body.js';
import type { Outcome, Reply } from './replies.js';
import { nothing } from './requests.js';
import { validate } from './validate.js';

type Method = 'GET' | 'POST' | 'DELETE';
type Address = `${Method} /${string}`;

type ParamsOf<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamsOf<Tail>
    : Rest
  : never;

interface Call<Param extends string, Input> {
  live: Live;
  params: Record<Param, string>;
  /** The body of a POST, or else the query. */
  input: Input;
  /** Aborts when the client has gone, or the server closes. */
  signal: AbortSignal;
}

interface Declaration<Param extends string, Input, Result> {
  /** What a generated client calls it. */
  id: string;
  summary: string;
  takes?: z.ZodType<Input>;
  /** Of the body, in bytes. */
  limit?: number;
  gives: Reply<Result>;
  handle: (call: Call<Param, Input>) => NoInfer<Result> | Promise<NoInfer<Result>>;
}

export interface HttpRoute {
  method: Method;
  path: string;
  id: string;
  summary: string;
  takes: z.ZodType;
  limit: number;
  outcomes: Outcome[];
  answer: (call: Call<string, unknown>) => Promise<Response>;
}

/** The one declaration from which a route's handler, its validation and its description come. */
export function route<At extends Address, Input, Result>(
  address: At,
  { id, summary, takes, limit = USUAL_LIMIT, gives, handle }: Declaration<ParamsOf<At>, Input, Result>,
): HttpRoute {
  const [method, path] = address.split(' ') as [Method, string];
  const shape = takes ?? nothing;
  const answer: HttpRoute['answer'] = async (call) =>
    gives.send(await handle({ ...call, input: validate(shape, call.input) as Input }));
  return { method, path, id, summary, takes: shape, limit, outcomes: gives.outcomes, answer };
}
