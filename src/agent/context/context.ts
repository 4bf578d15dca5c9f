import type { GoalRecord } from '../../core/record.js';
import type { Secrets } from '../../core/secrets.js';
import { quote } from '../../core/text.js';
import { openResults, spoken, type Wording } from '../../core/vars.js';
import { labelOf } from '../../screen/context.js';
import type { Screen } from '../../screen/screen.js';
import type { Goal } from '../goal.js';
import { FILES_GIVEN, FILES_READ, NOTES_GIVEN } from '../prompts/context.js';
import { sections } from '../prompts/shared.js';
import type { GivenFile } from './content.js';
import { describeShown, Files, type Enclosure } from './files.js';
import type { Library } from './library.js';
import type { Material } from './load.js';
import type { Pupil } from './pupil.js';

/** The requests that come to a verdict or an answer, by their prompt's name. A healer's is about the screen alone. */
const WITNESSES = ['verdict', 'reading', 'check'];

interface Parts {
  goal: Goal;
  record: GoalRecord;
  secrets: Secrets;
  /** Unset unless the option `appNotes` is set. */
  pupil: Pupil | undefined;
}

/** What one goal's models are told beside the goal and the screen. */
export class Context {
  readonly files: Files;
  readonly #material: Material;
  readonly #parts: Parts;
  readonly #sectionsGiven = new Set<string>();
  #library: Library | undefined;

  constructor(material: Material, parts: Parts) {
    this.#material = material;
    this.#parts = parts;
    this.files = new Files(material.files, parts.secrets, parts.goal.given);
  }

  get takesLessons(): boolean {
    return this.#parts.pupil !== undefined;
  }

  /** What a request of this kind carries. Notes go to the acting model alone, so no verdict can rest on them. */
  async enclosureFor(prompt: string, screen: Screen): Promise<Enclosure | undefined> {
    if (WITNESSES.includes(prompt)) return this.#contentOf(this.files.relevant);
    if (prompt !== 'decision') return undefined;
    const names = this.files.all.map(({ name, kind }) => `${quote(name)} (${kind})`).join(', ');
    const read = await this.#contentOf(this.files.opened);
    const text = sections(await this.#notesFor(screen), names && `${FILES_GIVEN} ${names}`, read?.text);
    return { ...read, text: this.#parts.secrets.mask(text) };
  }

  /** A lesson could quote a file or a tool's result that a model has read, so such a goal teaches none. */
  offer(lesson: string, wording: Wording): void {
    const { pupil, record } = this.#parts;
    const hasRead = this.files.shown.length + openResults(wording).length > 0;
    const kept = hasRead ? undefined : pupil?.offer(lesson, Object.values(wording.vars));
    if (kept) record.notes.push(`The model offered a lesson for appNotes: ${quote(kept)}`);
  }

  async #contentOf(files: GivenFile[]): Promise<Enclosure | undefined> {
    if (files.length === 0) return undefined;
    const enclosure = await this.files.enclose(files);
    this.#report('Files that a model read:', this.files.shown.map(describeShown));
    return { ...enclosure, text: `${FILES_READ}\n${this.#parts.secrets.mask(enclosure.text)}` };
  }

  async #notesFor(screen: Screen): Promise<string | undefined> {
    const { goal, secrets } = this.#parts;
    if (this.#material.knowledge.length === 0 && !this.#material.appNotes) return undefined;
    const { Library, titleOf } = await import('./library.js');
    this.#library ??= Library.read(this.#material, secrets);
    const found = this.#library.find({ goal: spoken(goal.wording), screen: screen.elements.map(labelOf).join('\n') });
    if (found.length === 0) return undefined;
    for (const section of found) this.#sectionsGiven.add(titleOf(section));
    this.#report('Notes that the model was given:', [...this.#sectionsGiven]);
    return [NOTES_GIVEN, ...found.map((section) => `${titleOf(section)}: ${quote(section.text)}`)].join('\n');
  }

  /** One note for each label, which grows as the goal goes on. */
  #report(label: string, items: string[]): void {
    const { record, secrets } = this.#parts;
    const at = record.notes.findIndex((note) => note.startsWith(label));
    record.notes[at === -1 ? record.notes.length : at] = secrets.mask(`${label} ${items.join('; ')}`);
  }
}
