import type { Effort } from '../core/settings.js';
import type { Failure } from './outcome.js';

/** Models whose servers put the schema before them. Others only hold the output to it, if they do that much. */
const SHOWN_SCHEMAS = /(^|\/)(gpt-(?!oss)|o\d|gemini)/;
/** Ollama takes `max_completion_tokens` without a word, and ignores it. */
const OLLAMA = /:11434\b|\/\/ollama\b/;
/** A lower cap leaves no room for a long form. */
const LOWEST_CEILING = 1000;
/** llama.cpp and Ollama refuse a picture with a 500, and OpenRouter with a 404. */
const REFUSALS = [400, 404, 415, 422, 500, 501];

/** How one model at one server has to be asked. */
export interface Manner {
  format: 'json_schema' | 'json_object' | 'text';
  /** The prompt says what form the answer has. */
  describes: boolean;
  capName: 'max_completion_tokens' | 'max_tokens';
  /** The highest cap that the server takes. */
  ceiling: number;
  takesPictures: boolean;
  refusedEfforts: Effort[];
}

/** The parts of a refused request that a server may have objected to. */
export interface Refused {
  manner: Manner;
  /** What has been changed in this call so far. */
  trial: Partial<Manner>;
  cap: number;
  effort: Effort | undefined;
  hadPicture: boolean;
}

export interface Adaptation {
  change: Partial<Manner>;
  /** For the report, where the change leaves out something that the user may count on. */
  note?: string;
}

/** Each gives nothing once it has been applied, so adapting comes to an end. */
const ADAPTATIONS: { said: RegExp; adapt(refused: Refused): Adaptation | false | undefined }[] = [
  {
    said: /^(?=.*(max_(completion_)?tokens|in the completion))(?=.*(too large|at most|less than|maximum|range))/i,
    adapt: ({ cap }) => cap > LOWEST_CEILING && { change: { ceiling: Math.max(Math.floor(cap / 2), LOWEST_CEILING) } },
  },
  {
    said: /max_completion_tokens/,
    adapt: ({ manner: { capName }, trial }) =>
      !trial.capName && { change: { capName: capName === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens' } },
  },
  {
    said: /reasoning[_. ]?effort|support (thinking|reasoning)|think(ing)? (value|level)/i,
    adapt: ({ manner, effort }) =>
      effort && {
        change: { refusedEfforts: [...manner.refusedEfforts, effort] },
        note: `The server refused the effort '${effort}', so the model thinks as hard as it does by default.`,
      },
  },
  {
    said: /image|picture|\bvision|multi-?modal|content.{0,20}must be a string/i,
    adapt: ({ hadPicture }) =>
      hadPicture && {
        change: { takesPictures: false },
        note: 'The server refused a picture, so the model goes by the text of the screen alone.',
      },
  },
  {
    said: /response[_ ]format|schema|json[_ ](object|mode)|structured output|grammar|\bstrict\b/i,
    adapt: ({ manner: { format } }) =>
      format !== 'text' && { change: { format: format === 'json_schema' ? 'json_object' : 'text', describes: true } },
  },
];

/** Another way to ask, where the server has named something that the request can do without. */
export function adaptationTo({ status = 0, detail = '' }: Failure, refused: Refused): Adaptation | undefined {
  if (!REFUSALS.includes(status) || /content_(filter|policy)/.test(detail)) return undefined;
  return ADAPTATIONS.map((rule) => rule.said.test(detail) && rule.adapt(refused)).find(Boolean) || undefined;
}

const learnt = new Map<string, Manner>();

/** The one object for this model in this process, so that what a test has learnt serves the worker's later tests. */
export function mannerOf(name: string, url: string): Manner {
  const key = `${url} ${name}`;
  const manner = learnt.get(key) ?? {
    format: 'json_schema',
    describes: !SHOWN_SCHEMAS.test(name),
    capName: OLLAMA.test(url) ? 'max_tokens' : 'max_completion_tokens',
    ceiling: Infinity,
    takesPictures: true,
    refusedEfforts: [],
  };
  learnt.set(key, manner);
  return manner;
}
