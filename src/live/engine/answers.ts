import { answerTo, signInWith } from '../../agent/companion/answers.js';
import type { Addition } from '../../agent/companion/companion.js';
import { quote } from '../../core/text.js';
import { CHOICES, RequestError, type Answer } from '../live.js';
import type { Card } from '../shapes.js';
import type { LiveChat } from './chat.js';

/** An answer that fits its card. */
export interface Reply {
  /** What the card shows of it. */
  words: string;
  /** What joins the goal. */
  addition?: Addition;
}

function misfit(card: string, field: string, form: string): RequestError {
  return new RequestError('invalid', `The open card is ${card}, which takes ${form}.`, field);
}

function textOf(answer: Answer, card: string): string {
  const text = 'text' in answer ? answer.text.trim() : '';
  if (text === '') throw misfit(card, 'text', 'a text that is not empty');
  return text;
}

function toQuestion({ text: question }: Card, answer: Answer, chat: LiveChat): Reply {
  const text = textOf(answer, 'a question');
  return { words: chat.secrets.mask(text), addition: { ...chat.vars.wordsOf(text), ...answerTo(question, text) } };
}

/** No error quotes what was sent, since even a label could be a value in the wrong place. */
function toSignIn(labels: string[], answer: Answer): Reply {
  const form = `fields, with a value for ${labels.map(quote).join(', ')}`;
  const given = Object.entries('fields' in answer ? answer.fields : {}).filter(([, value]) => value !== '');
  if (given.length === 0 || given.some(([label]) => !labels.includes(label))) throw misfit('a sign-in', 'fields', form);
  const ordered = given.toSorted(([a], [b]) => labels.indexOf(a) - labels.indexOf(b));
  return {
    words: `Given, and kept secret: ${ordered.map(([label]) => label).join(', ')}`,
    addition: signInWith(Object.fromEntries(ordered)),
  };
}

function chosen(answer: Answer, allowed: (keyof typeof CHOICES)[]): Reply | undefined {
  const choice = allowed.find((each) => 'choice' in answer && each === answer.choice);
  return choice && { words: CHOICES[choice] };
}

function refuse(error: RequestError): never {
  throw error;
}

/** Throws where the answer is not of the kind that the card takes. */
export function replyTo(card: Card, answer: Answer, chat: LiveChat): Reply {
  switch (card.kind) {
    case 'question':
      return toQuestion(card, answer, chat);
    case 'sign-in':
      return toSignIn(card.fields, answer);
    case 'approval':
      if (!('approved' in answer)) throw misfit('an approval', 'approved', 'true or false');
      return { words: answer.approved ? 'Approved' : 'Declined' };
    case 'stuck':
    case 'frozen':
      return chosen(answer, ['skip', 'again']) ?? refuse(misfit('about trouble', 'choice', '"skip" or "again"'));
    case 'plan':
      if ('choice' in answer && answer.choice === 'change')
        return { words: chat.secrets.mask(textOf(answer, 'a plan')) };
      return (
        chosen(answer, ['start', 'decline']) ?? refuse(misfit('a plan', 'choice', '"start", "change" or "decline"'))
      );
    case 'locked':
      throw new RequestError('conflict', 'That card takes no answer. It closes once the phone is unlocked.');
  }
}
