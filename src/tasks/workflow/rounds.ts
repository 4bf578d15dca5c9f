import path from 'node:path';
import { hasParts } from '../../agent/paths.js';
import { ConfigError, GoalFailedError } from '../../core/errors.js';
import type { Values } from './definition.js';
import { readRows } from './rows/index.js';
import type { Scope } from './scope.js';
import type { Loop } from './step.js';

export interface Round {
  /** It has no value in it, since one may be private. */
  title: string;
  vars: Values;
}

function itemsOf({ over, as, spreads }: Loop, scope: Scope): { from?: string; vars: Values }[] {
  if ('file' in over)
    return readRows(over.file).map(({ where, values }) => ({
      from: `${path.basename(over.file.path)}, ${where}`,
      vars: { ...(spreads && values), [as]: values },
    }));
  const list = 'list' in over ? over.list : scope.get(over.name);
  // The value itself may be private.
  const got = hasParts(list) ? 'an object' : 'a single value';
  if (!Array.isArray(list))
    throw new ConfigError(
      `loopOver needs a list, but got ${got}. To read a list, give the step an output of type array.`,
    );
  return list.map((item: unknown) => ({ vars: { [as]: item } }));
}

export function roundsOf(loop: Loop, scope: Scope): Round[] {
  const items = itemsOf(loop, scope);
  if (items.length === 0 && !loop.allowEmpty)
    throw new GoalFailedError(
      'The loop has nothing to go over, so it tests nothing. If that is right, add allowEmpty: true.',
    );
  return items.map(({ from, vars }, at) => ({
    title: `Round ${at + 1} of ${items.length}${from ? ` (${from})` : ''}`,
    vars,
  }));
}
