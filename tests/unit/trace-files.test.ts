import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { Archive } from '../../dist/reporter/trace/archive.js';

const SILENT = { wantsPictures: false, goal: (_, work) => work(), entry: (_, work) => work(() => {}), attach() {} };
const at = (name: string) => test.info().outputPath(name);

/** Runs a goal that passes with its test's title as the output. `meanwhile` happens while it runs. */
async function runGoal(title: string, options: object, meanwhile: (listener) => unknown = () => {}) {
  const home = { title, name: title, attempt: title, baseDir: at('.'), resultsDir: at('own'), claimsDir: at('claims') };
  const archive = await Archive.open(home, { pictures: 'on', retention: 'off', ...options });
  const goal = { goal: 'Go', status: 'passed', output: title, steps: [], findings: [], notes: [] } as never;
  const listener = await archive.around(SILENT as never, { kind: 'run', options: {}, record: () => ({}) as never });
  const error = await listener.goal(goal, async () => meanwhile(listener)).catch((thrown) => thrown);
  return { goal, error };
}

test('of tests that name one file at once, one writes it and the others are refused', async () => {
  const titles = ['a', 'b', 'c', 'd'];
  const results = await Promise.allSettled(titles.map((title) => runGoal(title, { outputFile: 'out.txt' })));
  const winners = titles.filter((_, index) => results[index].status === 'fulfilled');
  expect(winners).toEqual([readFileSync(at('out.txt'), 'utf8')]);
});

test('repeats that run at once leave one whole file, and a trace each', async () => {
  await Promise.all([1, 2, 3].map(() => runGoal('a', { thoughtsFile: 'out/thoughts.txt', trace: 'traces' })));
  expect(readdirSync(at('out'))).toEqual(['thoughts.txt']);
  expect(readdirSync(at('traces'))).toHaveLength(3);
});

test("a trace's picture has its secrets blanked", async () => {
  const jpeg = await sharp({ create: { width: 40, height: 40, channels: 3, background: '#fff' } })
    .jpeg()
    .toBuffer();
  const sight = { picture: { jpeg, blanks: [{ x: 0, y: 0, width: 40, height: 40 }] }, screen: () => '' };
  await runGoal('a', { trace: true }, (listener) => listener.entry({ title: 'Look' }, async (show) => show(sight)));
  const { channels } = await sharp(at(`own/${readdirSync(at('own'))[0]}/0002-look.jpg`)).stats();
  expect(channels[0].max).toBeLessThan(50);
});

test('one file cannot take both the output and the thoughts', async () => {
  await expect(runGoal('a', { outputFile: 'x', thoughtsFile: './x' })).rejects.toThrow('Give each its own.');
});

test('an output that cannot be written in the end fails its goal, where a trace and thoughts leave notes', async () => {
  const options = { outputFile: 'out/a.txt', thoughtsFile: 'out/b.txt', trace: 'out' };
  const { goal, error } = await runGoal('a', options, () => rmSync(at('out'), { recursive: true, maxRetries: 5 }));
  expect(error.message).toContain('The option outputFile names');
  expect(goal).toMatchObject({
    status: 'failed',
    error: { name: 'ConfigError' },
    notes: [expect.stringContaining('is not whole'), expect.stringContaining('The option thoughtsFile names')],
  });
});
