import { pause } from '../core/abort.js';
import { LimitError } from '../core/errors.js';
import type { Price } from '../core/settings.js';
import { bodyOf, fit, type Fitted } from './body.js';
import { endpointOf, type Endpoint } from './endpoint.js';
import { explainFailure, quoted, retryDelay } from './failures.js';
import { adaptationTo, mannerOf, type Manner } from './manner.js';
import type { Account, Model, ModelReply, ModelRequest, ModelSettings } from './model.js';
import { outcomeOf, type Outcome } from './outcome.js';
import { worstCaseInputTokens } from './tokens.js';
import { createTransport, type Send } from './transport.js';

type Attempt = Outcome & { cap: number };

/** A limit that stops a retry would otherwise hide the fault that used the money up. */
function after(setback: Error | undefined, error: unknown, signal: AbortSignal): unknown {
  if (!setback || signal.aborted || !(error instanceof LimitError)) return error;
  return new LimitError(`${error.message}\nThat call was a retry. ${setback.message}`);
}

/** A model behind Chat Completions. It retries what may pass, and adapts to what the server will not take. */
export class ChatModel implements Model {
  readonly name: string;
  readonly price: Price | undefined;
  readonly #settings: ModelSettings & { endpoint: Endpoint };
  readonly #manner: Manner;
  readonly #send: Send;

  constructor(settings: ModelSettings) {
    const endpoint = endpointOf(settings);
    this.name = settings.name;
    this.price = settings.price;
    this.#settings = { ...settings, endpoint };
    this.#manner = mannerOf(settings.name, endpoint.url);
    this.#send = createTransport(endpoint, settings.timeout);
  }

  get vision(): Model['vision'] {
    return this.#manner.takesPictures && this.#settings.vision;
  }

  describeSchemas(): void {
    this.#manner.describes = true;
  }

  async ask(given: ModelRequest, account: Account, signal: AbortSignal): Promise<ModelReply> {
    const request = { ...given, effort: given.effort ?? this.#settings.effort };
    // Changes are kept only once they have brought a reply, so that a misread error spoils no later call.
    const trial: Partial<Manner> = {};
    const notes: string[] = [];
    let setback: Error | undefined;
    for (let attempts = 1; ;) {
      const fitted = fit(request, { ...this.#manner, ...trial });
      const hadPicture = fitted.picture !== undefined;
      const outcome = await this.#attempt({ ...fitted, cap: request.maxOutputTokens }, account, signal).catch(
        (error: unknown) => Promise.reject(after(setback, error, signal)),
      );
      if ('answer' in outcome) {
        this.#learn(trial, outcome);
        const { json, fault } = outcome.answer;
        const told = fault && { ...fault, why: quoted(fault.why, this.#settings.endpoint) };
        return { json, fault: told, hadPicture, notes };
      }
      const hadAny = hadPicture || Boolean(fitted.files?.length);
      const adaptation = adaptationTo(outcome.failure, { ...fitted, trial, cap: outcome.cap, hadPicture: hadAny });
      if (adaptation) {
        Object.assign(trial, adaptation.change);
        if (adaptation.note) notes.push(adaptation.note);
        continue;
      }
      const delay = retryDelay(outcome.failure, attempts);
      setback = explainFailure(outcome.failure, this.#settings, attempts);
      if (delay === undefined) throw setback;
      await pause(delay, signal);
      attempts++;
    }
  }

  async #attempt(request: Fitted & { cap: number }, account: Account, signal: AbortSignal): Promise<Attempt> {
    signal.throwIfAborted();
    const input = worstCaseInputTokens(request, this.name);
    const output = Math.min(request.cap, request.manner.ceiling);
    const reservation = await account.reserve({ model: this, input, output, timeout: this.#settings.timeout }, signal);
    if (signal.aborted) {
      await reservation.settle(undefined);
      throw signal.reason;
    }
    const cap = reservation.output;
    const trip = await this.#send(bodyOf(this.name, request, cap), signal);
    const outcome = outcomeOf(trip, { ...request, cap }, { input, output: cap });
    await reservation.settle(outcome.billed);
    signal.throwIfAborted();
    return { ...outcome, cap };
  }

  #learn(trial: Partial<Manner>, { ignoredSchema, billed, cap }: Extract<Attempt, { ignoredSchema: boolean }>): void {
    Object.assign(this.#manner, trial);
    if (ignoredSchema) this.describeSchemas();
    // One that ignores the cap may know it by its older name.
    if (billed && billed.output > cap) this.#manner.capName = 'max_tokens';
  }
}
