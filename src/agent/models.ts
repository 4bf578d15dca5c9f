import { ConfigError } from '../core/errors.js';
import type { ModelOptions } from '../core/settings.js';
import { didYouMean } from '../core/suggest.js';
import { quote } from '../core/text.js';
import { canCall, connectModel, resolveModel } from '../model/connect.js';
import type { Model, ModelSettings } from '../model/model.js';
import type { Seat } from './job.js';

type Choice = string | ModelOptions;

export interface ModelChoices {
  model: Choice | undefined;
  profiles: Record<string, Choice>;
  /** The test's own profile. */
  profile: string | undefined;
}

function asOptions(choice: Choice | undefined): ModelOptions {
  return typeof choice === 'string' ? { name: choice } : (choice ?? {});
}

/** The models that a test may ask, each connected when it is first needed. */
export class Models {
  readonly #choices: ModelChoices;
  readonly #connected = new Map<string | undefined, Promise<Model>>();

  constructor(choices: ModelChoices) {
    this.#choices = choices;
    this.expectProfile(choices.profile);
  }

  /** The test's own profile. */
  get profile(): string | undefined {
    return this.#choices.profile;
  }

  get profiles(): string[] {
    return Object.keys(this.#choices.profiles);
  }

  expectProfile(name: string | undefined): void {
    const known = this.profiles;
    if (name === undefined || known.includes(name)) return;
    const advice = known.length
      ? ` The profiles under use are ${known.map(quote).join(', ')}.`
      : ` Define it under use, as in profiles: { ${name}: 'model-name' }.`;
    throw new ConfigError(`There is no profile ${quote(name)}.${didYouMean(name, known)}${advice}`);
  }

  canCall(profile: string | undefined): boolean {
    return canCall(this.settingsOf(profile ?? this.#choices.profile));
  }

  get(seat: Seat, profile: string | undefined): Promise<Model> {
    const name = seat === 'judge' && this.#choices.profiles.judge ? 'judge' : (profile ?? this.#choices.profile);
    const model = this.#connected.get(name) ?? connectModel(this.settingsOf(name));
    this.#connected.set(name, model);
    return model;
  }

  /** A profile that names no server of its own uses that of `model`. A price belongs to one model only. */
  settingsOf(profile: string | undefined): ModelSettings {
    const base = asOptions(this.#choices.model);
    if (profile === undefined) return resolveModel(base, process.env);
    const own = asOptions(this.#choices.profiles[profile]);
    const { baseURL, apiKey, timeout } = base;
    const inherited = own.name === undefined ? base : { baseURL, apiKey, timeout };
    return resolveModel({ ...inherited, ...(own.baseURL && { apiKey: undefined }), ...own }, process.env);
  }
}
