import { z } from 'zod/v4';
import { shortHash } from '../../core/digest.js';
import type { AppReset } from '../../core/settings.js';
import type { Device } from '../device.js';
import type { Loan } from '../pool/loan.js';
import type { Note } from '../pool/note.js';
import type { Region } from '../../core/moment.js';
import type { Launch } from './system.js';

const started = z.object({ with: z.string() });
const PLAIN = shortHash('{}');
/** Equals no digest, so whichever test comes next restarts the app. */
const OWN_OPTIONS = 'options of a test';

/** An app learns its locale, variant and options as it starts, so one that runs with others is restarted. */
export class Starts {
  readonly #device: Device;
  readonly #region: Region;
  readonly #note: Note<z.output<typeof started>>;
  #last: string | undefined;
  #variant: string | undefined;

  constructor(device: Device, loan: Loan, { locale, timezoneId }: Region) {
    this.#device = device;
    this.#region = { locale, timezoneId };
    this.#note = loan.note('started', started);
  }

  async forTest(mode: AppReset, variant: string | undefined): Promise<void> {
    const wanted = shortHash(JSON.stringify({ ...this.#region, variant }));
    const last = (this.#last ??= (await this.#note.read())?.with ?? PLAIN);
    this.#variant = variant;
    this.#device.system.launchWith({ variant });
    await this.#device.reset(mode === 'none' && last !== wanted ? 'relaunch' : mode);
    if (last !== wanted) await this.#remember(wanted);
  }

  async with(options: Launch): Promise<void> {
    this.#device.system.launchWith({ ...options, variant: this.#variant });
    await this.#remember(OWN_OPTIONS);
    await this.#device.reset('relaunch');
  }

  #remember(last: string): Promise<void> {
    this.#last = last;
    return last === PLAIN ? this.#note.discard() : this.#note.write({ with: last });
  }
}
