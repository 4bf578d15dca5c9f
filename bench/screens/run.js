// Times the way from a page source to a Screen, and fails if it is slow or grows faster than the source.
import { SHAPES, WRITERS } from './sources.js';

const NODES = 5000;
const MOST_MILLISECONDS = 50;
/** Ten times the nodes may take this many times as long. A larger heap costs the collector more for each node. */
const MOST_GROWTH = 20;

/** @param {string} file */
const built = (file) => import(new URL(`../../dist/screen/${file}`, import.meta.url).href);
const [{ parseSource }, { buildScreen }] = await Promise.all([built('native/index.js'), built('screen.js')]);

/**
 * The median of several looks, after a few that warm the code up as a test's first steps do.
 * @param {string} written
 * @param {number} rounds
 */
function time(written, rounds) {
  // As it comes from the wire: one flat string.
  const xml = Buffer.from(written).toString();
  let elements = 0;
  const times = Array.from({ length: rounds + Math.floor(rounds / 2) }, () => {
    const [start, used] = [performance.now(), process.cpuUsage()];
    elements = buildScreen(parseSource(xml)).elements.length;
    const { user, system } = process.cpuUsage(used);
    // The clock also counts the turns of other programs, and the processor's time also the collector's threads.
    return Math.min(performance.now() - start, (user + system) / 1000);
  });
  return {
    elements,
    megabytes: xml.length / 1e6,
    median: times.slice(-rounds).sort((a, b) => a - b)[rounds >> 1] ?? NaN,
  };
}

const cases = Object.entries(WRITERS).flatMap(([platform, write]) =>
  Object.entries(SHAPES).map(([shape, make]) => ({
    title: `${platform}, ${shape}`,
    sourceOf: (/** @type {number} */ nodes) => write(make(nodes)),
  })),
);
// The small ones go first, so that none is charged for collecting what a large one left behind.
const timed = cases.map((each) => ({ ...each, small: time(each.sourceOf(NODES), 31) }));

for (const { title, sourceOf, small } of timed) {
  const large = time(sourceOf(10 * NODES), 5);
  const growth = large.median / small.median;
  const isOver = !(small.median < MOST_MILLISECONDS && growth < MOST_GROWTH);
  if (isOver) process.exitCode = 1;
  console.log(
    `${title.padEnd(44)} 5,000 nodes (${small.megabytes.toFixed(1)} MB, ${small.elements} elements): ` +
      `${small.median.toFixed(1)} ms; 50,000: ${large.median.toFixed(0)} ms (×${growth.toFixed(1)})${isOver ? ' OVER' : ''}`,
  );
}
