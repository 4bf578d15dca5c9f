import type { Size } from '../core/geometry.js';
import type { Effort, Price } from '../core/settings.js';

export type JsonSchema = Record<string, unknown>;

export interface ModelPicture {
  jpeg: Buffer;
  size: Size;
}

/** One stateless question. */
export interface ModelRequest {
  /** The part that is the same in every request of its kind, so that servers can cache it. */
  system: string;
  text: string;
  /** Of the screen. */
  picture?: ModelPicture;
  /** The pictures among a goal's files. */
  files?: (ModelPicture & { name: string })[];
  /** The answer's form, in the subset that strict structured output accepts. */
  schema: { name: string; json: JsonSchema };
  maxOutputTokens: number;
  effort?: Effort;
}

/** Why a reply holds no JSON. It was paid for all the same, and asking again may help. */
export interface Fault {
  /** A clause, for the model and for the user. */
  why: string;
  /** What the user can do if it keeps happening. */
  fix: string;
}

export interface ModelReply {
  /** The JSON that the model wrote, not yet checked against the schema. Undefined when there is a `fault`. */
  json: unknown;
  fault?: Fault;
  /** False when the request had none, and when it was left out because the server takes none. */
  hadPicture: boolean;
  /** What this request had to do without, in sentences for the report. */
  notes: string[];
}

export interface Tokens {
  input: number;
  /** Reasoning included. */
  output: number;
  /** The part of `input` that came from the server's cache. */
  cached?: number;
}

/** One attempt at its worst. */
export interface Quote extends Tokens {
  model: Pick<Model, 'name' | 'price'>;
  /** Milliseconds until it has ended, one way or another. */
  timeout: number;
}

export interface Reservation {
  /** The cap on its output, which may be below what was asked for. */
  output: number;
  /** Replaces the worst case with what was billed, or may have been. Undefined when nothing was. */
  settle(billed: Tokens | undefined): Promise<void>;
}

/** Whoever pays. Nothing is sent without a reservation. */
export interface Account {
  /** Throws when a limit leaves no room. */
  reserve(quote: Quote, signal: AbortSignal): Promise<Reservation>;
}

export interface Model {
  readonly name: string;
  readonly price: Price | undefined;
  /** It turns false once the server has refused a picture. */
  readonly vision: boolean | 'auto';
  /** Throws a `ModelError` when the server gives no reply, or the signal's reason once it is aborted. */
  ask(request: ModelRequest, account: Account, signal: AbortSignal): Promise<ModelReply>;
  /** Puts the schema into every prompt from now on. For a server that has let through an answer of another form. */
  describeSchemas(): void;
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
