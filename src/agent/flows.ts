import { interruptionsKey, type FlowKey, type Scope } from '../flows/flow.js';
import { popupKey } from '../flows/popups.js';
import type { FlowBook } from '../flows/store/book.js';
import { shapeKey } from '../model/output/index.js';
import type { Goal } from './goal.js';
import type { Flows } from './job.js';
import type { Handler } from './popups/handler.js';

/** Where the flows of one app are kept. */
export interface Shelf {
  book: FlowBook;
  scope: Scope;
}

function scopeOf({ options }: Goal, scope: Scope): Scope {
  return { ...scope, variant: [scope.variant, options.variant].filter(Boolean).join(' ') || undefined };
}

export async function loadFlows(goal: Goal, { book, scope }: Shelf): Promise<Flows> {
  const { kind, wording, output } = goal;
  const key: FlowKey = {
    ...scopeOf(goal, scope),
    kind,
    goal: wording.sentence,
    output: output && shapeKey(output.shape),
  };
  const interruptions = interruptionsKey(scope);
  const [routes, known] = await Promise.all([book.routes(key), book.routes(interruptions)]);
  return { book, key, routes, interruptions: { key: interruptions, routes: known } };
}

/** `sees` goes by what `toSee` has proved, but records apart, so that no assertion rests on what a branch has met. */
export async function asQuestion(ofClaim: Flows): Promise<Flows> {
  const key = { ...ofClaim.key, output: 'boolean' };
  const borrowed = ofClaim.routes;
  return { ...ofClaim, key, routes: [...(await ofClaim.book.routes(key)), ...borrowed], borrowed };
}

export async function loadHandler(handler: Handler, { book, scope }: Shelf): Promise<void> {
  const key = popupKey(scopeOf(handler.goal, scope), handler.claim, handler.goal.wording);
  handler.flow ??= { key, routes: await book.routes(key) };
}
