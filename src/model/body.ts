import type OpenAI from 'openai';
import type { Effort } from '../core/settings.js';
import type { Manner } from './manner.js';
import type { ModelPicture, ModelRequest } from './model.js';
import { describeSchema } from './outline.js';
import { captionOf, type Prompt } from './tokens.js';
import type { Body } from './transport.js';

/** A request as this server takes it. */
export interface Fitted extends Prompt {
  effort: Effort | undefined;
  manner: Manner;
}

export function fit({ system, text, picture, files, schema, effort }: ModelRequest, manner: Manner): Fitted {
  return {
    system: manner.describes ? `${system}\n\n${describeSchema(schema)}` : system,
    text,
    picture: manner.takesPictures ? picture : undefined,
    files: manner.takesPictures ? files : undefined,
    schema: manner.format === 'json_schema' ? schema : undefined,
    effort: effort && manner.refusedEfforts.includes(effort) ? undefined : effort,
    manner,
  };
}

function imageOf({ jpeg }: ModelPicture): OpenAI.ChatCompletionContentPart {
  return { type: 'image_url', image_url: { url: `data:image/jpeg;base64,${jpeg.toString('base64')}` } };
}

/** Plain text where it will do, as servers for models that cannot see may refuse a list of parts. */
function contentOf({ text, picture, files = [] }: Prompt): string | OpenAI.ChatCompletionContentPart[] {
  if (!picture && files.length === 0) return text;
  return [
    { type: 'text', text },
    ...(picture ? [imageOf(picture)] : []),
    ...files.flatMap((file) => [{ type: 'text' as const, text: captionOf(file) }, imageOf(file)]),
  ];
}

function formatOf({ schema, manner }: Fitted): Body['response_format'] {
  if (schema) return { type: 'json_schema', json_schema: { name: schema.name, strict: true, schema: schema.json } };
  return manner.format === 'json_object' ? { type: 'json_object' } : undefined;
}

export function bodyOf(model: string, request: Fitted, cap: number): Body {
  return {
    model,
    messages: [
      { role: 'system', content: request.system },
      { role: 'user', content: contentOf(request) },
    ],
    response_format: formatOf(request),
    [request.manner.capName]: cap,
    reasoning_effort: request.effort,
  };
}
