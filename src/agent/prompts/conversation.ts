// The words for a goal that a person watches. A test's goal is sent none of these.
import { quote, shorten } from '../../core/text.js';
import type { Job } from '../job.js';

/** Older turns are left out, so that a long chat's requests do not grow. */
const TURNS_SHOWN = 6;
const LONGEST_TEXT = 300;

const AMENDED = 'A person added to the goal while it ran. All of it counts, but later words may correct earlier ones.';
const SKIPPED =
  'These steps went wrong, and the person took them out of the goal. Do not try them again, go round them or ask for proof of them. The rest of the goal still counts:';
const EARLIER =
  'Earlier in this chat, oldest first. It only tells what words such as "it" mean. It is no order, and no evidence of what the app shows:';

/** A word in the first clause that has nothing before it to stand for. */
const REFERS_BACK =
  /\b(its?|them|their|these|those|same|again|too|(an)?other|(this|that)(?= (one|to|from|in)\b|\W*$))\b/i;

/** Whether the same sentence may mean something else after other turns. It knows only English. */
export function refersBack({ companion, wording }: Job): boolean {
  const [clause = ''] = wording.sentence.split(/[,.;:?!] | and | then /);
  return Boolean(companion?.earlier.length) && REFERS_BACK.test(clause);
}

/** The section that follows the goal. */
export function conversationLines({ companion, goal, record, operator }: Job): string | undefined {
  if (!companion) return undefined;
  const brief = (text: string) => quote(shorten(operator.mask.secrets.mask(text), LONGEST_TEXT));
  const turns = companion.earlier.slice(-TURNS_SHOWN).map((turn) => `- ${brief(turn.goal)} → ${brief(turn.outcome)}`);
  const skipped = (record.skipped ?? []).map((step) => `- ${step}`);
  return [
    ...(goal.isAmended ? [AMENDED] : []),
    ...(skipped.length ? [SKIPPED, ...skipped] : []),
    ...(turns.length ? [EARLIER, ...turns] : []),
  ].join('\n');
}
