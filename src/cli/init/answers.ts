import type { Platform } from '../../core/settings.js';

export const RECIPES = ['replay', 'heal', 'shards'] as const;
export type Recipe = (typeof RECIPES)[number];

export interface Flags {
  platform?: Platform;
  app?: string;
  model?: string;
  allure?: boolean;
  ci?: Recipe[] | boolean;
  yes?: boolean;
}

export interface Answers {
  platform: Platform;
  app: string;
  /** Without one, the environment or the package's default decides. */
  model: string | undefined;
  allure: boolean;
  recipes: Recipe[];
}
