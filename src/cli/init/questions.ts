// Turns flags into answers, and asks a person at a terminal for what the flags leave open.
import { confirm, isCancel, multiselect, select, text } from '@clack/prompts';
import { ConfigError } from '../../core/errors.js';
import type { Platform } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { DEFAULT_MODEL } from '../../model/connect.js';
import type { Answers, Flags, Recipe } from './answers.js';
import { DEFAULT_APPS, faultOf, platformOf } from './app.js';
import type { Folder } from './folder.js';

/** Ctrl-C or Escape at a question. */
export class Cancelled extends Error {}

interface Source {
  platform(app: string | undefined): Promise<Platform>;
  app(platform: Platform): Promise<string>;
  model(): Promise<string | undefined>;
  allure(isInstalled: boolean): Promise<boolean>;
  recipes(): Promise<Recipe[]>;
}

const DEFAULTS: Source = {
  async platform(app) {
    if (app === undefined) return 'web';
    throw new ConfigError(
      `The app ${quote(app)} does not tell its platform. Add --platform android or --platform ios, ` +
        'or give a whole URL, such as http://localhost:3000.',
    );
  },
  app: async (platform) => DEFAULT_APPS[platform],
  model: async () => undefined,
  allure: async (isInstalled) => isInstalled,
  recipes: async () => [],
};

const APP_QUESTIONS: Record<Platform, string> = {
  web: 'Which URL is the app at?',
  android: 'Which app? Give its .apk, or the package of one that is installed',
  ios: 'Which app? Give its .app or .ipa, or the bundle id of one that is installed',
};

const PERSON: Source = {
  platform: () =>
    answered(
      select<Platform>({
        message: 'Where does the app run?',
        options: [
          { value: 'web', label: 'Web', hint: 'Chrome as a phone' },
          { value: 'android', label: 'Android' },
          { value: 'ios', label: 'iOS' },
        ],
      }),
    ),
  async app(platform) {
    const placeholder = DEFAULT_APPS[platform];
    const appIn = (typed = '') => typed.trim() || placeholder;
    const validate = (typed?: string) => faultOf(appIn(typed), platform);
    const message = APP_QUESTIONS[platform];
    return appIn(await answered(text({ message, placeholder, defaultValue: placeholder, validate })));
  },
  async model() {
    const placeholder = process.env.AGENT_MODEL || DEFAULT_MODEL;
    const message = 'Which model records goals? Any with an OpenAI-compatible API will do';
    const name = (await answered(text({ message, placeholder, defaultValue: placeholder }))).trim();
    return name === DEFAULT_MODEL ? undefined : name;
  },
  allure: (initialValue) => answered(confirm({ message: 'Write an Allure report too? It needs Java', initialValue })),
  recipes: () =>
    answered(
      multiselect<Recipe>({
        message: 'Which GitHub workflows, if any?',
        required: false,
        options: [
          { value: 'replay', label: 'Replay on pull requests', hint: 'needs no key' },
          { value: 'heal', label: 'Heal each night', hint: 'offers the changed flows as a pull request' },
          { value: 'shards', label: 'Replay on pull requests, in shards', hint: 'with merged reports' },
        ],
      }),
    ),
};

async function answered<Answer>(prompt: Promise<Answer>): Promise<Exclude<Answer, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new Cancelled();
  return answer as Exclude<Answer, symbol>;
}

function givenRecipes({ ci }: Flags): Recipe[] | undefined {
  if (typeof ci === 'boolean') return ci ? ['replay'] : [];
  return ci && [...new Set(ci)];
}

export async function answersTo(flags: Flags, { existing, packages }: Folder): Promise<Answers> {
  const canAsk = !flags.yes && process.stdin.isTTY && process.stdout.isTTY && !process.env.CI;
  const source = canAsk ? PERSON : DEFAULTS;
  // A config that is there stays as it is, so nothing is asked that only a config would hold.
  const forConfig = existing ? DEFAULTS : source;

  const told = flags.platform ?? existing?.platform ?? (flags.app === undefined ? undefined : platformOf(flags.app));
  const platform = told ?? (await source.platform(flags.app));
  const app = flags.app ?? (await forConfig.app(platform));
  const fault = faultOf(app, platform);
  if (fault) throw new ConfigError(fault);
  return {
    platform,
    app,
    model: (flags.model ?? (await forConfig.model()))?.trim() || undefined,
    allure: flags.allure ?? (await forConfig.allure(packages.has('allure-playwright'))),
    recipes: givenRecipes(flags) ?? (await source.recipes()),
  };
}
