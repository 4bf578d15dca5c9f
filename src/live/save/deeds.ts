// What a person did between goals, as calls of the `device` fixture.
import { isDeepStrictEqual } from 'node:util';
import { ACTIONS } from '../../core/actions.js';
import { hasStandIn } from '../../core/stand-in.js';
import type { WrittenTarget } from '../../flows/syntax.js';
import { fill, literal, type Pattern } from '../../screen/pattern.js';
import type { Script } from '../store/format.js';

type Deed = Extract<Script, { kind: 'manual' }>['deeds'][number];

export type DeviceCall =
  | { do: 'tap'; target: WrittenTarget }
  | { do: 'type'; target: WrittenTarget; text: Pattern }
  /** An empty address is the app under test. */
  | { do: 'open'; address: string };

const WAY_OUT = 'Start over and ask the agent for it, or take over during a goal.';

export function textsOf(target: WrittenTarget): string[] {
  return Object.values(target)
    .flat()
    .filter((part) => typeof part === 'string');
}

/** A call finds its target by scrolling, so a scroll needs none. A string says why there can be none. */
function callOf({ action }: Deed): DeviceCall | undefined | string {
  if (!action) return 'only its place tells the element from another';
  if (ACTIONS[action.do].nature === 'looks') return undefined;
  if (action.do === 'open') return { do: 'open', address: fill(action.address, {}) };
  const target = action.on;
  if (!target || !['tap', 'type', 'clear'].includes(action.do)) return 'the device fixture has no such step';
  if (textsOf(target).some((text) => hasStandIn(text) || text.includes(literal('{{'))))
    return 'the element is known by a secret or a private value';
  if (action.do === 'tap') return { do: 'tap', target };
  return { do: 'type', target, text: action.do === 'type' ? action.text : '' };
}

/** `device.type` taps the field by itself. */
function onlyFocuses(call: DeviceCall, next: DeviceCall | undefined): boolean {
  return call.do === 'tap' && next?.do === 'type' && isDeepStrictEqual(call.target, next.target);
}

export function callsOf(deeds: Deed[]): { calls: DeviceCall[]; problems: string[] } {
  const [calls, problems]: [DeviceCall[], string[]] = [[], []];
  for (const deed of deeds) {
    const call = callOf(deed);
    if (typeof call === 'string') problems.push(`A spec cannot repeat this, since ${call}: ${deed.title}. ${WAY_OUT}`);
    else if (call) calls.push(call);
  }
  return { calls: calls.filter((call, at) => !onlyFocuses(call, calls[at + 1])), problems };
}
