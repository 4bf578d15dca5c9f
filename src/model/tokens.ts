import type { Size } from '../core/geometry.js';
import type { ModelRequest } from './model.js';

/** What is sent. It has no schema when that is only in the words. */
export type Prompt = Pick<ModelRequest, 'system' | 'text' | 'picture' | 'files'> &
  Partial<Pick<ModelRequest, 'schema'>>;

/** Roles, separators and whatever a chat template puts around the messages. */
const FRAMING = 100;
/** Random lower-case letters come near this. English needs a third of it. */
const TOKENS_A_LETTER = 0.6;
/** Models that bill by patch multiply the count by up to this much. */
const TOKENS_A_PATCH = 2.5;
/** Some models bill about this much for any picture, however small. */
const FLAT_PICTURE = 1200;
/** gpt-4o-mini counts 33 times the tokens of other models for a picture. */
const DEAR_PICTURES = { model: /gpt-4o-mini/, factor: 34 };

/** More tokens than a server will count for this request, so that a budget can be reserved before it is sent. */
export function worstCaseInputTokens(request: Prompt, modelName = ''): number {
  const factor = DEAR_PICTURES.model.test(modelName) ? DEAR_PICTURES.factor : 1;
  const pictures = sizesIn(request).reduce((sum, size) => sum + worstCasePicture(size) * factor, 0);
  return FRAMING + worstCaseText(textOf(request)) + pictures;
}

/** A fair guess, for a server that reports no usage. */
export function likelyInputTokens(request: Prompt): number {
  return sizesIn(request).reduce((sum, size) => sum + squares(size, 32), likelyTokens(textOf(request)));
}

export function likelyTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** It comes before a file's picture, which could be taken for the screen. */
export function captionOf({ name }: { name: string }): string {
  return `The file ${JSON.stringify(name)}, which is not the screen:`;
}

function sizesIn({ picture, files = [] }: Prompt): Size[] {
  return [...(picture ? [picture] : []), ...files].map(({ size }) => size);
}

function textOf({ system, text, files = [], schema }: Prompt): string {
  return system + text + files.map(captionOf).join('') + (schema ? JSON.stringify(schema) : '');
}

/** No tokenizer needs more than a token a byte. Only lower-case words are trusted to need fewer. */
function worstCaseText(text: string): number {
  let tokens = Buffer.byteLength(text);
  for (const [word] of text.matchAll(/ ?[a-z]+/g)) {
    tokens -= word.length - Math.ceil(word.trimStart().length * TOKENS_A_LETTER);
  }
  return tokens;
}

function worstCasePicture(size: Size): number {
  const byTile = 85 + 170 * squares(size, 512);
  return Math.max(Math.ceil(squares(size, 32) * TOKENS_A_PATCH), byTile, FLAT_PICTURE);
}

function squares({ width, height }: Size, side: number): number {
  return Math.ceil(width / side) * Math.ceil(height / side);
}
