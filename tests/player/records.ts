import sharp from 'sharp';
import type { GoalRecord, RunRecord, StepRecord } from '../../dist/core/record.js';
import { noUsage } from '../../dist/core/usage.js';
import type { PlayerInput } from '../../dist/player/index.js';

export function picture(colour: string, width = 390, height = 844): Promise<Buffer> {
  return sharp({ create: { width, height, channels: 3, background: colour } })
    .jpeg()
    .toBuffer();
}

export const PICTURES = new Map([
  ['list', await picture('#dde')],
  ['mug', await picture('#ded')],
  ['cart', await picture('#edd')],
  ['landscape', await picture('#eed', 844, 390)],
]);

export function step(title: string, more: Partial<StepRecord> = {}): StepRecord {
  return { title, action: 'tap', source: 'replayed', duration: 400, ...more };
}

export function goal(sentence: string, more: Partial<GoalRecord> = {}): GoalRecord {
  const lists = { steps: [], findings: [], heals: [], notes: [] };
  return {
    goal: sentence,
    kind: 'run',
    status: 'passed',
    source: 'replayed',
    ...lists,
    usage: noUsage(),
    duration: 2000,
    ...more,
  };
}

export function run(goals: GoalRecord[], more: Partial<RunRecord> = {}): PlayerInput {
  return { title: 'buys a mug', record: { version: 1, usage: noUsage(), goals, ...more }, pictures: PICTURES };
}

export const BOX = { x: 40, y: 200, width: 300, height: 60 };
const TAP = { boxes: [BOX], path: [{ x: 195, y: 211 }] };
const USAGE = { calls: 2, inputTokens: 2400, outputTokens: 100, cost: 0.0125, steps: 2 };
const THINKING = { calls: 1, inputTokens: 1200, outputTokens: 50, cost: 0.006, duration: 900 };

export const recorded = goal('Open the Blue Mug', {
  source: 'model',
  plan: ['Find the mug', 'Open it'],
  steps: [
    step('Swipe up on the screen', {
      source: 'model',
      thought: 'The mug is further down.',
      effect: 'text "Blue Mug" appeared',
      thinking: { ...THINKING, screen: '1 heading "Products"' },
      marks: {
        boxes: [],
        path: [
          { x: 195, y: 600 },
          { x: 195, y: 300 },
        ],
      },
      picture: 'list',
      start: 900,
    }),
    step('Tap button "View"', { source: 'model', marks: TAP, picture: 'list', start: 1400 }),
  ],
  findings: [
    {
      title: 'Proof: heading "Blue Mug"',
      marks: { boxes: [BOX], path: [] },
      thinking: THINKING,
      picture: 'mug',
      start: 2800,
    },
  ],
  usage: USAGE,
  output: { price: 12 },
  start: 0,
  duration: 3000,
  modelTime: 1800,
});

const CHANGE = { was: 'button "Add to cart"', now: 'button "Add to basket"' };
const HEAL = { heals: [`${CHANGE.was} is now ${CHANGE.now}`], changes: [CHANGE] };

export const healed = goal('Add it to the cart', {
  source: 'healed',
  steps: [step('Tap button "Add to cart"', { source: 'healed', ...HEAL, marks: TAP, picture: 'mug', start: 3100 })],
  ...HEAL,
  flow: 'flows/add.yaml',
  start: 3000,
});

export const failed = goal('Pay for the mug', {
  status: 'failed',
  steps: [
    step('Tap tab "Cart"', { picture: 'list', start: 5100 }),
    step('Tap button "Pay"', { marks: TAP, risk: 'pay', picture: 'mug', start: 5600 }),
  ],
  findings: [{ title: 'The screen at the failure', picture: 'cart', start: 6900 }],
  error: {
    name: 'GoalFailedError',
    message: 'Pay for the mug\n\nThe screen did not change.',
    suspect: 'app',
    at: 'Step 2 of 2: Tap button "Pay"',
    expected: 'heading "Thank you" to appear',
    received: 'the screen did not change in 5 s',
    advice: 'The button was found and tapped.',
  },
  start: 5000,
});

const TOTALS = { usage: { ...USAGE, steps: 5 }, limits: { steps: 20, dollars: 0.25, tokens: 50_000 } };

export const PASS: PlayerInput = { ...run([recorded], TOTALS), outcome: { status: 'passed' } };
export const HEALED: PlayerInput = {
  ...run([recorded, healed], { ...TOTALS, healedFlows: ['flows/add.yaml'] }),
  outcome: { status: 'passed' },
};
export const FAILURE: PlayerInput = {
  ...run([recorded, healed, failed], TOTALS),
  outcome: { status: 'failed', error: `GoalFailedError: ${failed.error?.message}` },
};

/** Two goals that overlap in time, each on its own phone. */
export const CHAT = run(
  [
    goal('Send a greeting', {
      device: 'ada',
      start: 0,
      steps: [
        step('Type "Hi"', { picture: 'list', start: 0 }),
        step('Tap "Send"', { picture: 'mug', marks: TAP, start: 1000 }),
      ],
    }),
    goal('Wait for it', {
      device: 'bob',
      start: 400,
      steps: [step('Open the chat', { picture: 'cart', marks: TAP, start: 500 })],
    }),
  ],
  {
    devices: [
      { name: 'ada', platform: 'android', phone: 'Pixel 8', version: '15' },
      { name: 'bob', platform: 'ios', phone: 'iPhone 16' },
    ],
  },
);
