import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Secrets } from '../../core/secrets.js';
import { shorten } from '../../core/text.js';
import { spoken } from '../../core/vars.js';
import { isInside } from '../../core/walk.js';
import { portablePath, slugOf } from '../../flows/store/names.js';
import type { LiveChat } from '../engine/chat.js';
import { RequestError, type SaveRequest } from '../live.js';
import type { Draft } from '../shapes.js';
import type { ChatStore } from '../store/store.js';
import type { Pause, Venue } from '../venue.js';
import { Body } from './body.js';
import { chosenAmong, gapIn } from './choice.js';
import { checkedFile, freeFile, suggestedFile } from './place.js';
import { BUSY, outdated, problemsOfChoice, problemsOfTurns } from './problems.js';
import { planRoutes, type NewRoutes } from './routes.js';
import { linesOf, specOf, tagsFor, timeoutFor } from './spec.js';
import { styleOf } from './style.js';
import { turnsOf, type Turn } from './turn.js';
import { isConfidential, withoutConfidences } from './values.js';

const LONGEST_TITLE = 80;
const NO_NAME = "No usual name for a spec fits the project's testMatch. Give one that does.";
const NO_RESET = "A paused test's app is not reset, so run the test again and send just these goals.";

export interface Source {
  chat: LiveChat;
  venue: Venue;
  store: ChatStore;
}

/** A draft, and what it takes to write it. */
export interface PreparedDraft extends Pick<Review, 'turns' | 'additions'> {
  draft: Draft;
  body: Body;
}

/** The chosen tasks as they stand, whatever file they go to. */
export interface Review {
  turns: Turn[];
  additions: NewRoutes[];
  /** Why they have yet to prove that they would pass as a test, as a clause. */
  gap: string | undefined;
  problems: string[];
}

export async function review({ chat, venue, store }: Source, ids: string[] | undefined): Promise<Review> {
  const all = chat.tasks.map(({ data }) => data);
  const isBusy = chat.tasks.some(({ hasEnded }) => !hasEnded);
  const chosen = chosenAmong(all, ids);
  const turns = await turnsOf(chosen, chat, store);
  const routes = await planRoutes(turns.flatMap(({ flows }) => flows));
  const [changed] = routes.changed;
  return {
    turns,
    additions: routes.additions,
    gap: gapIn(turns, all) ?? (changed && `a test would not find in ${changed} what the chat went by`),
    problems: [
      ...(isBusy ? [BUSY] : []),
      ...problemsOfChoice(chosen, venue),
      ...problemsOfTurns(turns, venue),
      ...routes.outdated.map(outdated),
    ],
  };
}

/** The last goal is what the others led up to. */
function titleOf(turns: Turn[], secrets: Secrets): string {
  const script = turns.findLast((turn) => turn.script.kind !== 'manual')?.script;
  if (!script || script.kind === 'manual') return 'New test';
  const plain = Object.entries(script.vars).map(([name, value]) => [name, String(value)] as const);
  const vars = Object.fromEntries(
    plain.filter(([name, text]) => !name.startsWith('private') && !isConfidential(text, secrets)),
  );
  const words = script.kind === 'goal' ? spoken({ sentence: script.sentence, vars }) : script.definition.name;
  return shorten(withoutConfidences(words, secrets).replace(/\{\{|\}\}/g, ''), LONGEST_TITLE);
}

function expectPublic(request: SaveRequest, secrets: Secrets): void {
  const field = (['title', 'file'] as const).find((each) => isConfidential(request[each] ?? '', secrets));
  if (field) throw new RequestError('invalid', `The ${field} holds a secret or a private value. Take it out.`, field);
}

type Written = Pick<Draft, 'file' | 'title' | 'code' | 'problems'> & { body: Body };

function asSpec({ chat: { secrets }, venue }: Source, turns: Turn[], request: SaveRequest): Written {
  const { project, around } = venue;
  expectPublic(request, secrets);
  const title = request.title?.trim() || titleOf(turns, secrets);
  const found =
    request.file === undefined
      ? suggestedFile(project, title)
      : freeFile(project.testDir, checkedFile(project, request.file));
  const file = found ?? `${slugOf(title)}.spec.ts`;
  const body = new Body(turns, { project, secrets, spec: path.join(project.testDir, file), env: process.env });
  const [tags, timeout] = [tagsFor(turns, around.limits), timeoutFor(turns, project.timeout)];
  const code = specOf(body, { style: styleOf(project, file), title, tags, timeout });
  return { file, title, body, code, problems: found ? [] : [NO_NAME] };
}

async function asLines(
  { chat: { secrets }, venue: { project } }: Source,
  turns: Turn[],
  pause: Pause,
): Promise<Written> {
  const { testDir } = project;
  // The pause may be in a helper, and attached files stay within the test folder all the same.
  const spec = isInside(testDir, pause.file) ? pause.file : path.join(testDir, path.basename(pause.file));
  const taken = (await readFile(pause.file, 'utf8').catch(() => '')).match(/\w+/g) ?? [];
  const body = new Body(turns, { project, secrets, spec, taken, env: process.env });
  return { file: portablePath(testDir, pause.file), title: pause.title, body, code: linesOf(body), problems: [] };
}

export async function propose(source: Source, request: SaveRequest): Promise<PreparedDraft> {
  const { pause } = source.venue;
  const { turns, additions, gap, problems } = await review(source, request.tasks);
  const { body, ...written } = pause ? await asLines(source, turns, pause) : asSpec(source, turns, request);
  const doubt = gap && `These goals have not yet run as a test would run them: ${gap}.`;
  const all = [...problems, ...body.problems, ...written.problems, ...(pause && doubt ? [`${doubt} ${NO_RESET}`] : [])];
  const shown = (text: string) => withoutConfidences(text, source.chat.secrets);
  const draft: Draft = {
    ...written,
    // Code that holds a secret is not even shown.
    code: body.isConfidential ? '' : written.code,
    env: body.values.environment.variables,
    rehearsal: doubt && !pause ? shown(doubt) : undefined,
    problems: [...new Set(all.map(shown))],
  };
  return { draft, body, turns, additions };
}
