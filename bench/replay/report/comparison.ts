import { TRIP_KINDS, type Side } from '../sample.js';
import { groupBy, median, sum, type ResultOf } from './figures.js';
import { seconds, table } from './table.js';

type Run = ResultOf<'journey'>;

interface Times extends Record<Side, number> {
  name: string;
}

function bySide(runs: Run[]): [replay: Run[], webdriverio: Run[]] {
  return [runs.filter(({ side }) => side === 'replay'), runs.filter(({ side }) => side === 'webdriverio')];
}

function timesOf([name, runs]: [string, Run[]]): Times {
  const [ours, theirs] = bySide(runs);
  const time = ({ milliseconds }: Run) => milliseconds;
  return { name, replay: median(ours, time), webdriverio: median(theirs, time) };
}

function timeRow({ name, replay, webdriverio }: Times): string[] {
  return [name, seconds(replay), seconds(webdriverio), (replay / webdriverio).toFixed(2)];
}

function tripRows(runs: Run[]): string[][] {
  const [ours, theirs] = bySide(runs);
  const perAction = (side: Run[], figure: (run: Run) => number) =>
    (sum(side, figure) / sum(side, ({ actions }) => actions)).toFixed(1);
  const kinds = TRIP_KINDS.filter((kind) => ours.some((run) => run.kinds[kind]));
  return [
    ['Round trips for each action', ...[ours, theirs].map((side) => perAction(side, ({ trips }) => trips))],
    ...kinds.map((kind) => [`  ${kind}`, perAction(ours, (run) => run.kinds[kind] ?? 0)]),
  ];
}

/** A flow that is recorded anew may take other steps than its script, and then the two are no longer alike. */
function mismatchOf([name, runs]: [string, Run[]]): string[] {
  const [ours, theirs] = bySide(runs).map(([run]) => `${run?.actions} actions and ${run?.attached} pictures`);
  return ours === theirs ? [] : [`"${name}" has ${ours} in its flows, but ${theirs} in its script.`];
}

/** The two sides of the journeys that ran with pictures, or of those that ran without. */
export function compare(heading: string, runs: Run[]): { text: string; ratio: number; mismatches: string[] } {
  const journeys = groupBy(runs, ({ journey }) => journey);
  const times = journeys.map(timesOf);
  const total: Times = {
    name: 'Total',
    replay: sum(times, ({ replay }) => replay),
    webdriverio: sum(times, ({ webdriverio }) => webdriverio),
  };
  const text = table([
    [heading, 'Replay', 'WebdriverIO', 'Ratio'],
    ...[...times, total].map(timeRow),
    ...tripRows(runs),
  ]);
  return { text, ratio: total.replay / total.webdriverio, mismatches: journeys.flatMap(mismatchOf) };
}
