import { groupBy, median, type ResultOf } from './figures.js';
import { seconds, table } from './table.js';

/** Time is linear where a row takes as long in the long list as in the short one. */
export function listGrowth(results: ResultOf<'list'>[]): string {
  const lists = groupBy(results, ({ rows }) => rows).sort(([a], [b]) => a - b);
  const lines = lists.map(([rows, runs]) => {
    const time = median(runs, ({ milliseconds }) => milliseconds);
    return [
      `${rows} rows`,
      seconds(time),
      `${(time / rows).toFixed(0)} ms`,
      String(median(runs, ({ trips }) => trips)),
    ];
  });
  return table([['Reading a list', 'Time', 'Each row', 'Round trips'], ...lines]);
}

/** The runner's own time for the test is shown too, since it also counts what comes before the first goal. */
export function folderGrowth(results: ResultOf<'folder'>[]): string {
  const folders = groupBy(results, ({ files }) => files).sort(([a], [b]) => a - b);
  const lines = folders.map(([files, runs]) => [
    `${files} flow files`,
    seconds(median(runs, ({ milliseconds }) => milliseconds)),
    seconds(median(runs, ({ duration }) => duration)),
  ]);
  return table([['One test beside', 'Journey', 'Whole test'], ...lines]);
}
