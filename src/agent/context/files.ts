import { digestOf } from '../../core/digest.js';
import type { Upload } from '../../core/files.js';
import { Secret } from '../../core/secret.js';
import type { Secrets } from '../../core/secrets.js';
import { count, quote, shorten } from '../../core/text.js';
import { ANY_CONTENT, type Route } from '../../flows/flow.js';
import type { ModelRequest } from '../../model/model.js';
import { scaledDown, type GivenFile } from './content.js';
import { maskDocument } from './mask.js';

/** Characters of one text file that reach a model. */
const LONGEST_TEXT = 20_000;

/** What a request carries beside its question. */
export interface Enclosure {
  text: string;
  files?: ModelRequest['files'];
}

/**
 * A goal's files, and what has become of each. Content reaches a model only through `enclose`, so code knows which
 * files a route can have come from, and takes no model's word for it.
 */
export class Files {
  readonly all: GivenFile[];
  readonly #secrets: Secrets;
  readonly #vars: Record<string, unknown>;
  readonly #opened = new Set<GivenFile>();
  readonly #attached = new Set<GivenFile>();
  readonly #shown = new Map<GivenFile, Promise<Enclosure>>();

  constructor(all: GivenFile[], secrets: Secrets, vars: Record<string, unknown>) {
    this.all = all;
    this.#secrets = secrets;
    this.#vars = vars;
  }

  /** Those that the acting model has asked to read. */
  get opened(): GivenFile[] {
    return this.all.filter((file) => this.#opened.has(file));
  }

  /** Those that a verdict or an answer may need: all but the ones that were only attached. */
  get relevant(): GivenFile[] {
    return this.all.filter((file) => this.#opened.has(file) || !this.#attached.has(file));
  }

  /** Those whose content a model has been given. */
  get shown(): GivenFile[] {
    return [...this.#shown.keys()];
  }

  named(name: string): GivenFile | undefined {
    return this.all.find((file) => file.name === name.normalize());
  }

  open(file: GivenFile): void {
    this.#opened.add(file);
  }

  /** Hands a file to the app's picker. */
  take(name: string): Upload | undefined {
    const file = this.named(name);
    if (file) this.#attached.add(file);
    return file;
  }

  async enclose(files: GivenFile[]): Promise<Enclosure> {
    const parts = await Promise.all(
      files.map((file) => {
        const part = this.#shown.get(file) ?? this.#present(file);
        this.#shown.set(file, part);
        return part;
      }),
    );
    return { text: parts.map(({ text }) => text).join('\n'), files: parts.flatMap((part) => part.files ?? []) };
  }

  /** What a route says of the files. One that goes on from an `earlier` route also rests on what that did. */
  stamp(earlier: Route['files'] = {}): Route['files'] {
    const restsOn = (file: GivenFile) => this.#shown.has(file) || earlier[file.name] === this.#digest(file);
    const entries = this.all
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .map((file) => [file.name, restsOn(file) ? this.#digest(file) : ANY_CONTENT] as const);
    return entries.length ? Object.fromEntries(entries) : undefined;
  }

  /** Why the route was not made for these files. Undefined if it was. */
  misfit({ files = {} }: Route): string | undefined {
    const names = Object.keys(files);
    if (names.length !== this.all.length || !names.every((name) => this.named(name)))
      return `it was recorded with ${names.length ? `the files ${names.map(quote).join(', ')}` : 'no files'}`;
    const changed = this.all.find(
      (file) => files[file.name] !== ANY_CONTENT && files[file.name] !== this.#digest(file),
    );
    return changed && `it was recorded from the content of ${quote(changed.name)}, which has changed`;
  }

  /** The same however a text is saved. It leaves secrets out, since a short one could be found by trying each. */
  #digest(file: GivenFile): string {
    const hide = (text: string, [name, value]: [string, unknown]) =>
      value instanceof Secret ? text.replaceAll(value.reveal(), () => `{{${name}}}`) : text;
    const content = file.kind === 'text' ? Object.entries(this.#vars).reduce(hide, file.text) : file.buffer;
    return digestOf(content);
  }

  /** Text is quoted, so that no line of it can pass for a part of the request. */
  async #present(file: GivenFile): Promise<Enclosure> {
    const { name } = file;
    if (file.kind === 'picture')
      return { text: `${quote(name)} is a picture, and follows.`, files: [{ name, ...(await scaledDown(file)) }] };
    // It is masked before it is cut, or the cut could leave half a secret.
    const text = shorten(maskDocument(file.text.slice(0, 2 * LONGEST_TEXT), this.#secrets), LONGEST_TEXT);
    const cut = isCut(file) ? `, cut short (it has ${count(file.text.length, 'character')})` : '';
    return { text: `${quote(name)}${cut}: ${quote(text)}` };
  }
}

function isCut(file: GivenFile): boolean {
  return file.kind === 'text' && file.text.length > LONGEST_TEXT;
}

/** For the report. */
export function describeShown(file: GivenFile): string {
  return isCut(file) ? `${file.name} (only its first ${count(LONGEST_TEXT, 'character')})` : file.name;
}
