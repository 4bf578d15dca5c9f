import type { Size } from './geometry.js';

export const PLATFORMS = ['web', 'android', 'ios'] as const;
export type Platform = (typeof PLATFORMS)[number];

export const APP_RESETS = ['reinstall', 'clear', 'relaunch', 'none'] as const;
export type AppReset = (typeof APP_RESETS)[number];

export const DEVICE_SESSIONS = ['worker', 'test'] as const;
export type DeviceSession = (typeof DEVICE_SESSIONS)[number];

/** Milliseconds that a test may wait for a free phone. */
export const DEFAULT_DEVICE_WAIT = 900_000;

/** For one test. */
export const DEFAULT_LIMITS = { steps: 400, dollars: 1 };

export const FLOW_MODES = ['auto', 'replay', 'off'] as const;
export type FlowMode = (typeof FLOW_MODES)[number];

export const PICTURE_MODES = ['on', 'retain-on-failure', 'off'] as const;
export type PictureMode = (typeof PICTURE_MODES)[number];

/** The days that a trace is kept for. */
export const RETENTIONS = ['off', 7, 30, 90] as const;
export type Retention = (typeof RETENTIONS)[number];

/** What is written to files. A path starts at the config's folder, and `{test}` in it stands for the test's name. */
export interface FileOptions {
  /** Writes pictures, screens, requests and replies to a new folder within this one, or with `true`, the test's results. */
  trace?: boolean | string;
  /** Gets what the goal returns. A goal that fails leaves no file. */
  outputFile?: string;
  /** Gets the plan, and each step with its thought. */
  thoughtsFile?: string;
}

export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh'] as const;
export type Effort = (typeof EFFORTS)[number];

/** Dollars for a million tokens. */
export interface Price {
  /** For the tokens of a request. */
  input: number;
  /** For the tokens of its answer. */
  output: number;
  /** For the input that the server reports as cached. Defaults to `input`. */
  cachedInput?: number;
}

/** A model behind an OpenAI-compatible API, for the options `model` and `profiles`. */
export interface ModelOptions<Key = string> {
  /** Defaults to `AGENT_MODEL`, then to the package's default model. */
  name?: string;
  /** Any OpenAI-compatible endpoint. Defaults to `OPENAI_BASE_URL`. */
  baseURL?: string;
  /** Defaults to `OPENAI_API_KEY`. */
  apiKey?: Key;
  /** Dollars for a million tokens, for a model that the price table does not know. */
  price?: Price;
  /** How hard the model thinks. */
  effort?: Effort;
  /** `'auto'` sends a picture to the judge, and to the actor when the screen's text says too little. */
  vision?: boolean | 'auto';
  /** Milliseconds that one call may take. */
  timeout?: number;
}

/** Playwright's own options, where the user has set them. */
export interface Emulation {
  viewport?: Size;
  locale?: string;
  timezoneId?: string;
  colorScheme?: 'light' | 'dark';
  geolocation?: { latitude: number; longitude: number; accuracy?: number };
}

/** One phone of `devicePool`. */
export interface PoolDevice<Address = string> {
  /** Without it, the phone is offered to every platform. */
  platform?: Platform;
  /** As `adb devices` or `xcrun simctl list` shows it. */
  udid?: string;
  /** Merged over the option `capabilities`. */
  capabilities?: Record<string, unknown>;
  /** The URL of its server, in place of the option `appium`. */
  appium?: Address;
  /** It can be read and can launch an app, and refuses all else. */
  viewOnly?: boolean;
}

/** All that decides what a session is. Tests with equal settings can share one. */
export interface DeviceSettings {
  platform: Platform;
  /** The URL that a web app starts at. On a phone, a file's absolute path, a URL, a grid's reference, or an id. */
  app: string;
  /** The package or bundle id, where the options give it. It equals `app` for an app that is installed already. */
  appId?: string;
  /** The session may install, reset and set nothing. */
  viewOnly?: boolean;
  /** The URL of a running server. Without it one is started. */
  appium?: string;
  capabilities: Record<string, unknown>;
  /** Without it, phones are discovered. */
  devicePool?: Record<string, PoolDevice>;
  /** The one phone that will do: its name in the pool, its udid or its model. */
  deviceName?: string;
  headless: boolean;
  emulation: Emulation;
  /** The project's folder, where Appium and its drivers are installed. */
  projectDir: string;
}
