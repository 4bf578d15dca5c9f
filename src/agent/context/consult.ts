import { quote } from '../../core/text.js';
import { ask, type Checked, type Prompt, type Question } from '../ask.js';
import type { Job } from '../job.js';
import type { Decision } from '../prompts/actor.js';
import { withContext, type Asides } from '../prompts/context.js';

/**
 * Asks the acting model, which may first ask to read files, and may offer a lesson. An answer that asks for a file was
 * given without it, so its actions are dropped.
 */
export async function consult(
  job: Job,
  actor: Prompt<Decision>,
  question: Question<Decision, Decision>,
): Promise<Checked<Decision>> {
  const { context } = job;
  if (!context) return ask(job, actor, question);
  const { files } = context;
  const check = async (answer: Decision & Asides, hadPicture: boolean): Promise<Checked<Decision | undefined>> => {
    const names = answer.read ?? [];
    const unknown = names.find((name) => !files.named(name));
    if (unknown !== undefined) return { problem: `There is no file ${quote(unknown)}.` };
    const unread = names.flatMap((name) => files.named(name) ?? []).filter((file) => !files.opened.includes(file));
    for (const file of unread) files.open(file);
    if (unread.length) return { value: undefined };
    const checked = await question.check(answer, hadPicture);
    if (answer.lesson && 'value' in checked) context.offer(answer.lesson, job.wording);
    return checked;
  };
  const prompt = withContext(actor, { read: files.all.length > 0, lesson: context.takesLessons });
  for (;;) {
    const result = await ask(job, prompt, { ...question, check });
    if ('problem' in result) return result;
    if (result.value) return { value: result.value };
  }
}
