import { z } from 'zod/v4';
import type { FilePayload } from '../../core/files.js';
import { knownKeys, text } from '../../core/options.js';

/** A path from the config's folder, or the content itself. */
export type GoalFile = string | FilePayload;

/** Markdown files, or folders of them, from the config's folder. Under `use`, several are written as `{ paths }`. */
export type Knowledge =
  | string
  | {
      /** Markdown files, or folders of them. */
      paths: string[];
    };

export interface ContextOptions {
  /** Up to 5 pictures or text files, for the model to read or for the app's file picker. */
  files?: GoalFile | GoalFile[];
  /** Notes about the app, beside those of the option `knowledge`. The judge does not see them. */
  knowledge?: Knowledge | string[];
}

/** What the options under `use` come to. */
export interface ContextSettings {
  /** Where relative paths start. */
  baseDir: string;
  /** The Markdown files of the option `knowledge`. */
  knowledge: string[];
  /** The file of the option `appNotes`. */
  appNotes?: string;
}

const payload = knownKeys({ name: text, buffer: z.instanceof(Buffer), mimeType: text.optional() });
const file = z.union([text, payload]);
const paths = knownKeys({ paths: z.array(text) });

/** @internal */
export const knowledgeUnderUse = z.union([text, paths], {
  error: "the path of a Markdown file or a folder, or several as { paths: ['a.md', 'b'] }.",
});

/** @internal */
export const contextOptions = {
  files: z.union([file, z.array(file)], { error: 'a list of paths, or of { name, buffer } with a Buffer.' }),
  knowledge: z.union([text, z.array(text), paths], {
    error: 'the path of a Markdown file or a folder, or a list of them.',
  }),
};

function refusePayloads(written: unknown, context: z.RefinementCtx): unknown {
  const message =
    'In YAML, files are paths. Content that is made in code is passed by the caller, as { name, buffer }.';
  const isPayload = (each: unknown) => typeof each === 'object' && each !== null && 'name' in each;
  if ([written].flat().some(isPayload)) context.addIssue({ code: 'custom', message });
  return written;
}

/**
 * The option `files` as YAML can write it.
 * @internal
 */
export const writtenFiles = z.preprocess(
  refusePayloads,
  z.union([text, z.array(text)], { error: 'a path, or a list of paths.' }),
);
