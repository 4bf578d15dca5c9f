import type { Size } from '../core/geometry.js';
import type { Effort, Price } from '../core/settings.js';

export type JsonSchema = Record<string, unknown>;

/** One stateless question. */
export interface ModelRequest {
  /** The part that is the same in every request of its kind, so that servers can cache it. */
  system: string;
  text: string;
  picture?: { jpeg: Buffer; size: Size };
  /** The answer's form, in the subset that strict structured output accepts. */
  schema: { name: string; json: JsonSchema };
  maxOutputTokens: number;
  effort?: Effort;
}

export interface ModelReply {
  /** The JSON that the model wrote, not yet checked against the schema. Undefined when there is a `fault`. */
  json: unknown;
  /** Why the reply holds no JSON. It was paid for all the same, and asking again may help. */
  fault?: string;
  inputTokens: number;
  outputTokens: number;
}

export interface Model {
  readonly name: string;
  readonly price: Price | undefined;
  readonly vision: boolean | 'auto';
  /** Throws a `ModelError` when the server gives no reply, or the signal's reason once it is aborted. */
  ask(request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
}

/** The `model` option with the environment and the defaults filled in. */
export interface ModelSettings {
  name: string;
  /** Unset for OpenAI's own API. */
  baseURL?: string;
  apiKey?: string;
  price?: Price;
  effort?: Effort;
  vision: boolean | 'auto';
  /** Milliseconds that one attempt may take, its body included. */
  timeout: number;
}
