import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test, type Device } from 'playwright-mobile-agent';
import { JOURNEYS, signIn, type Journey } from './journeys.js';
import { Meter } from './meter.js';
import { SAMPLE, type Sample, type Side, type Subject } from './sample.js';
import { byId, Phone } from './scripted/phone.js';
import { replayedShop } from './shop/replayed.js';
import { scriptedShop } from './shop/scripted.js';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 1);
const SIDES: Side[] = ['replay', 'webdriverio'];
const FLOWS = path.join(import.meta.dirname, '../../e2e/flows');

/** Whichever goes second may find a warmer cache or a fuller heap, so they take turns. */
function inTurn<T>(pair: T[], turn: number): T[] {
  return turn % 2 === 0 ? pair : pair.toReversed();
}

/** Loading the app is the last part of its reset. */
function awaitApp(device: Device, id: string): Promise<void> {
  return new Phone(device, { pictures: false }).see(byId(id));
}

function submit(sample: Sample): Promise<void> {
  return test.info().attach(SAMPLE, { body: JSON.stringify(sample), contentType: 'application/json' });
}

interface Trial {
  subject: Subject;
  journey: Journey;
  side: Side;
  pictures: boolean;
  flowsDir?: string;
}

function timeJourney(title: string, { subject, journey, side, pictures, flowsDir = FLOWS }: Trial): void {
  test.describe(() => {
    test.use({ pictures: pictures ? 'on' : 'off', flowsDir });
    test(`${title}, ${side}, ${pictures ? 'with' : 'without'} pictures`, async ({ agent, device }) => {
      const shop = side === 'replay' ? replayedShop(agent) : scriptedShop(new Phone(device, { pictures }));
      const meter = new Meter();
      const relaunch = () => meter.skip(() => device.reset('relaunch').then(() => awaitApp(device, 'product')));
      await awaitApp(device, 'sign-in');
      await meter.measure(() => journey(shop, relaunch));
      await submit({ ...subject, ...meter.cost, actions: shop.actions });
    });
  });
}

function timeList(title: string, { rows, link }: { rows: number; link: string }): void {
  test(`${title}, list of ${rows}`, async ({ agent, device }) => {
    const shop = replayedShop(agent);
    const meter = new Meter();
    await device.openLink(link);
    await signIn(shop);
    await meter.measure(async () => expect(await shop.readProducts()).toHaveLength(rows));
    await submit({ of: 'list', rows, ...meter.cost, actions: 0 });
  });
}

for (const side of SIDES) {
  const journey = JOURNEYS['adds up the cart'];
  timeJourney('warm-up', { subject: { of: 'warm-up' }, journey, side, pictures: true });
}

for (let round = 1; round <= ROUNDS; round++) {
  for (const [index, [name, journey]] of Object.entries<Journey>(JOURNEYS).entries()) {
    for (const pictures of [true, false]) {
      for (const side of inTurn(SIDES, round + index + Number(pictures))) {
        const subject: Subject = { of: 'journey', journey: name, side, pictures };
        timeJourney(`round ${round}, ${name}`, { subject, journey, side, pictures });
      }
    }
  }
  const lists = [
    { rows: 36, link: '/' },
    { rows: 360, link: '/?switch=products-360' },
  ];
  for (const list of inTurn(lists, round)) timeList(`round ${round}`, list);
}

// The difference sought here is small, so it takes more than one sample however few the rounds are.
for (let round = 1; round <= Math.max(ROUNDS, 3); round++) {
  for (const flowsDir of inTurn([FLOWS, process.env.BENCH_CROWD ?? []].flat(), round)) {
    const files = readdirSync(path.join(flowsDir, 'web')).length;
    const journey = JOURNEYS['refuses a wrong password'];
    const subject: Subject = { of: 'folder', files };
    timeJourney(`round ${round}, folder of ${files}`, { subject, journey, side: 'replay', pictures: false, flowsDir });
  }
}
