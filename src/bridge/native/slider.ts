import { DeviceError } from '../../core/errors.js';
import { centre } from '../../core/geometry.js';
import { contains } from '../../screen/native/rects.js';
import { flatten, type Role, type ScreenNode, type ScreenSource } from '../../screen/screen.js';
import type { Touchable } from '../device.js';
import type { NativePhone } from './phone.js';

const MOST_TRIES = 12;

/** The value that showed with the thumb at a part of the track. */
interface Sample {
  part: number;
  value: number;
}

/** A phone does not tell a slider's ends, so the thumb is moved and the value read until they meet. */
export async function slide({ input, reader }: NativePhone, slider: Touchable, wanted: number): Promise<void> {
  if (valueOf(slider) === wanted) return;
  const place = await input.grip(slider);
  const grain = 1 / Math.max(slider.bounds.width, slider.bounds.height);
  const samples: Sample[] = [];
  let part: number | undefined = firstGuess(slider, wanted);
  while (part !== undefined && samples.length < MOST_TRIES) {
    await place(part);
    const value = valueOf(sameControl(await reader.settle(), slider, 'slider'));
    if (value === wanted) return;
    samples.push({ part, value });
    part = nextGuess(samples, wanted, grain);
  }
  const miss = ({ value }: Sample) => Math.abs(value - wanted);
  const best = samples.reduce((a, b) => (miss(b) <= miss(a) ? b : a));
  if (best !== samples.at(-1)) await place(best.part);
}

/** The control that now lies where this one did. */
export function sameControl({ nodes }: ScreenSource, { bounds }: ScreenNode, role: Role): ScreenNode {
  const control = flatten(nodes).find((node) => node.role === role && contains(node.bounds, centre(bounds)));
  if (!control) throw new DeviceError(`The ${role} is gone.`);
  return control;
}

export function numberIn(text = ''): number | undefined {
  const digits = /-?\d+(?:[.,]\d+)*/.exec(text.replace('−', '-'))?.[0];
  return digits === undefined ? undefined : Number(digits.replace(/,(?=\d{3}(\D|$))/g, '').replace(',', '.'));
}

function valueOf({ value }: ScreenNode): number {
  const number = numberIn(value);
  if (number !== undefined) return number;
  throw new DeviceError('The slider shows no number, so it cannot be set to one. Ask for a swipe on it instead.');
}

function firstGuess({ range, value }: ScreenNode, wanted: number): number {
  const { min, max } = range ?? { min: 0, max: 100 };
  return range || value?.includes('%') ? onTrack((wanted - min) / (max - min)) : 0.5;
}

/** Undefined when no place is left to try. */
function nextGuess(samples: Sample[], wanted: number, grain: number): number | undefined {
  const inOrder = samples.toSorted((a, b) => a.part - b.part);
  const below = inOrder.findLast(({ value }) => value < wanted);
  const above = inOrder.find(({ value }) => value > wanted);
  if (!below || !above) {
    const end = below ? 1 : 0;
    return samples.some(({ part }) => part === end) ? undefined : end;
  }
  const gap = above.part - below.part;
  if (gap <= grain) return undefined;
  // A value that comes twice shows a track with steps, on which a straight line would creep.
  const hasSteps = new Set(samples.map(({ value }) => value)).size < samples.length;
  return below.part + gap * (hasSteps ? 0.5 : (wanted - below.value) / (above.value - below.value));
}

function onTrack(part: number): number {
  return Math.max(0, Math.min(1, part));
}
