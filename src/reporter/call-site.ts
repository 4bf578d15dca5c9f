import path from 'node:path';
import { fileURLToPath } from 'node:url';

interface Location {
  file: string;
  line: number;
  column: number;
}

const OWN_FOLDER = path.join(path.dirname(fileURLToPath(import.meta.url)), '..', path.sep);
const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/;

function locationOf(frame: string): Location | undefined {
  const [, place, line, column] = FRAME.exec(frame) ?? [];
  if (!place || place.startsWith('node:')) return undefined;
  const file = place.startsWith('file:') ? fileURLToPath(place) : place;
  const isLibrary = file.startsWith(OWN_FOLDER) || file.includes(`${path.sep}node_modules${path.sep}`);
  return isLibrary ? undefined : { file, line: Number(line), column: Number(column) };
}

/** Where in the user's code a call was made. Create it before the first `await`, while that frame is on the stack. */
export class CallSite {
  readonly location: Location | undefined;
  readonly #frames: string[];

  constructor() {
    this.#frames = (new Error().stack ?? '').split('\n').filter(locationOf);
    this.location = locationOf(this.#frames[0] ?? '');
  }

  /** Makes reports quote the spec's line for this error, and not a line of this package. */
  blame(error: Error): void {
    error.stack = [`${error.name}: ${error.message}`, ...this.#frames].join('\n');
  }

  /** The same, but any of the user's lines that the error already points at stay first. */
  blameAfterOthers(error: Error): void {
    const others = (error.stack ?? '').split('\n').filter(locationOf);
    error.stack = [`${error.name}: ${error.message}`, ...new Set([...others, ...this.#frames])].join('\n');
  }
}
