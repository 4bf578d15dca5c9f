import { limitsRecordOf } from '../../agent/limits.js';
import { portablePath } from '../../flows/store/names.js';
import type { Overview } from '../shapes.js';
import type { Venue } from '../venue.js';

export function overviewOf(
  { project, around, pause }: Venue,
  changing: Pick<Overview, 'phones' | 'model' | 'capped'>,
): Overview {
  return {
    project: project.name,
    ...changing,
    limits: limitsRecordOf(around.limits) ?? {},
    pause: pause && { title: pause.title, file: portablePath(project.dir, pause.file), line: pause.line },
  };
}
