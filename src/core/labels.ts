// The labels of a judged task, and the tags that its test gets from them.

export const SCOPES = ['one-app', 'two-apps', 'many-apps'] as const;
export const OBJECTIVES = ['operate', 'query', 'hybrid'] as const;
export const COMPOSITIONS = ['atomic', 'sequential', 'transfer', 'deep-dive'] as const;
export const DIFFICULTIES = ['L1', 'L2', 'L3', 'L4'] as const;

/** What kind of task it is. Each label is a tag of its test, and a label in Allure. */
export interface TaskLabels {
  /** The apps that it takes place in, each a tag such as `@app:shop`. */
  apps?: string[];
  /** How many apps it spans. By default it follows from `apps`. */
  scope?: (typeof SCOPES)[number];
  /** Whether it changes the state, asks for an answer, or both. By default it follows from what is judged. */
  objective?: (typeof OBJECTIVES)[number];
  /** How its parts hang together, as a tag such as `@composition:atomic`. */
  composition?: (typeof COMPOSITIONS)[number];
  /** From `L1`, the easiest, to `L4`. */
  difficulty?: (typeof DIFFICULTIES)[number];
  /** What it takes of the agent, in your own words, each a tag such as `@capability:search`. */
  capabilities?: string[];
}

/** Marks a judged task's test as it is declared, so that it counts even if it dies before its first goal. */
export const JUDGED_TAG = '@judged';

/** What each label is called in a tag and in Allure. */
const LABEL_NAMES = {
  difficulty: 'difficulty',
  objective: 'objective',
  composition: 'composition',
  scope: 'scope',
  apps: 'app',
  capabilities: 'capability',
} as const satisfies Record<keyof TaskLabels, string>;

export function labelPairs(labels: TaskLabels): { name: string; value: string }[] {
  return Object.entries(LABEL_NAMES).flatMap(([key, name]) =>
    [labels[key as keyof TaskLabels] ?? []].flat().map((value) => ({ name, value })),
  );
}

/** Such as `@difficulty:L2` and `@app:shop`. */
export function labelTags(labels: TaskLabels): string[] {
  return labelPairs(labels).map(({ name, value }) => `@${name}:${value.trim().replace(/\s+/g, '-')}`);
}

/** Where a tag belongs in a list: those of labels in the order above, and then all others. */
export function labelRank(tag: string): number {
  const names = Object.values(LABEL_NAMES);
  const rank = names.findIndex((name) => tag.startsWith(`@${name}:`));
  return rank < 0 ? names.length : rank;
}
