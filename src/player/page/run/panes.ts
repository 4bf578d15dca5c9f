import type { DeviceRecord } from '../../../core/record.js';
import type { Moment } from './moments.js';
import type { Run } from './run.js';

/** One phone on the stage. */
export interface Pane {
  label: string;
  /** Whose picture it shows. Unset for a phone of which there is none yet. */
  shown?: Moment;
  /** The picture is of an earlier moment, so its marks are left out. */
  isPast: boolean;
}

const PLATFORMS: Record<DeviceRecord['platform'], string> = { android: 'Android', ios: 'iOS', web: 'Web' };

export function describeDevice({ phone, platform, version }: DeviceRecord): string {
  const parts = platform === 'web' ? [[phone ?? PLATFORMS.web, version]] : [[phone], [PLATFORMS[platform], version]];
  return parts
    .map((words) => words.filter(Boolean).join(' '))
    .filter(Boolean)
    .join(', ');
}

function hasPicture({ entry }: Moment): boolean {
  return entry.picture !== undefined;
}

function ownPane(shown: Moment): Pane {
  return { label: shown.kind === 'step' ? 'Before the step' : 'What was seen', shown, isPast: false };
}

/** A step that failed has what came of it beside it. */
function panesOfOne({ moments, faults }: Run, moment: Moment): Pane[] {
  const at = moments.indexOf(moment);
  const later = faults.includes(moment) ? moments.slice(at + 1) : [];
  const after = later.findLast((each) => each.goal === moment.goal && hasPicture(each));
  const panes = [
    ...(hasPicture(moment) ? [ownPane(moment)] : []),
    ...(after ? [{ ...ownPane(after), label: 'At the failure' }] : []),
  ];
  const shown = moments.slice(0, at).findLast(hasPicture);
  return panes.length ? panes : [{ label: shown ? 'The latest picture' : 'The screen', shown, isPast: true }];
}

/** With several phones, each is at its latest picture. */
export function panesAt(run: Run, moment: Moment): Pane[] {
  if (!run.pictures.length) return [];
  const { devices = [] } = run.record;
  if (devices.length < 2) return panesOfOne(run, moment);
  const past = run.moments.slice(0, run.moments.indexOf(moment) + 1).filter(hasPicture);
  return devices.map(({ name }) => {
    const shown = past.findLast(({ goal }) => goal?.device === name);
    return { label: name, shown, isPast: shown !== moment };
  });
}
