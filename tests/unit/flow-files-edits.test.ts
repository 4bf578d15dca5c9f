import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { FlowBook } from '../../src/flows/store/book.js';
import { readFlow, updateFlow } from '../../src/flows/store/files.js';
import { fileNameOf } from '../../src/flows/store/names.js';
import { applyChange, type RouteChange } from '../../src/flows/store/routes.js';
import { parseFlow } from '../../src/flows/store/yaml.js';
import { KEY, routeOf, SAMPLE, save } from './flow-samples.js';

const saved = (content: string | Buffer) => save(test.info().outputPath('flows'), content);
const edited = (from: string, to: string) => SAMPLE.replace(from, () => to);

async function afterChange(content: string, change: RouteChange): Promise<string> {
  const file = saved(content);
  await updateFlow(file, KEY, (routes) => applyChange(routes, change));
  return readFileSync(file, 'utf8');
}

const SOUND = {
  CRLF: SAMPLE.replaceAll('\n', '\r\n'),
  'a byte order mark': `\ufeff${SAMPLE}`,
  'UTF-16': Buffer.from(`\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16': Buffer.from(`\ufeff${SAMPLE}`, 'utf16le').swap16(),
  'a document marker and no last line end': `---\n${SAMPLE.trim()}`,
  'a check in block style, in a list of one': edited('expect: { text: Added }', "expect:\n          - text: 'Added'"),
  'an anchor': edited('expect: {', 'expect: &added {').replace('- { text: Added }', '- *added'),
};

for (const [what, content] of Object.entries(SOUND)) {
  test(`a flow with ${what} loads`, async () => {
    expect((await readFlow(saved(content)))?.routes).toEqual([routeOf()]);
  });
}

test('an unquoted number keeps its digits where text is meant, and is a number elsewhere', () => {
  const yaml = `${edited('- { text: Added }', '- { text: 12.50, in: 007, rows: 02 }')}    read: { text: a, means: { Free: 0.00 } }`;
  expect(parseFlow(yaml, 'a.yaml').routes[0]).toMatchObject({
    proof: [{ name: '12.50', in: ['007'], rows: 2 }],
    read: { binding: { means: { Free: 0 } } },
  });
});

const withBinding = (cell: string) => `${SAMPLE}    read:
      fields:
        items:
          list: Cart
          each:
            fields:
              name: { text: "{{*}}" }
              price: ${cell}
`;

const BROKEN: [what: string, content: string | Buffer, line: number, problem: string][] = [
  ['conflict markers', edited('    proof:', '<<<<<<< HEAD\n=======\n>>>>>>> b\n    proof:'), 10, 'merge conflict'],
  ['nothing in it', '', 1, 'holds no flow'],
  ['a newer version', `# New\n${edited('version: 1', 'version: 2\nnovelty: 1')}`, 2, 'has version 2'],
  ['a missing field', edited('kind: run\n', ''), 1, 'The field "kind" is missing.'],
  ['a misspelt field', edited('proof', 'prof'), 10, 'Unknown field "prof". Did you mean "proof"?'],
  ['a misspelt action', edited('tap', 'tapp'), 8, 'Did you mean "tap"?'],
  ['a misspelt role', edited('expect: { text', 'expect: { txt'), 9, 'Did you mean "text"?'],
  ['a check with no role', edited('expect: { text', 'expect: { id'), 9, 'expected one role'],
  ['a misspelt field deep in a binding', withBinding('{ text: a, lable: b }'), 19, 'Did you mean "label"?'],
  ['a wrong value deep in a binding', withBinding('{ text: a, as: numbr }'), 19, 'Did you mean "number"?'],
  ['a misspelt kind of binding', withBinding('{ text: a }').replace('each', 'eachh'), 16, 'Did you mean "each"?'],
  ['a binding with no role', withBinding('{ as: number }'), 19, 'expected one role'],
  ['a route with no proof', SAMPLE.replace(/ +proof[^]*/, ''), 5, 'no "proof"'],
  ['an unquoted var', edited('"{{product}}"', '{{product}}'), 8, 'needs quotes'],
  ['an unquoted comma', edited('Products', 'Products, all'), 6, 'needs quotes'],
  ['an unquoted star', edited('Products', '*Products'), 6, 'needs quotes'],
  ['a quoted version', edited('1', '"1"'), 1, 'without quotes'],
  ['a Markdown fence', `\`\`\`yaml\n${SAMPLE}\`\`\``, 1, 'Markdown'],
  ['a no-break space', edited('kind: ', 'kind:\u00a0'), 2, 'no-break space'],
  ['a field given twice', edited('kind: run', 'kind: run\nkind: see'), 3, 'must be unique'],
  ['Latin-1 text', Buffer.from(edited('Products', 'Café'), 'latin1'), 6, 'not UTF-8'],
  ['another goal', edited('Add the', 'Buy the'), 3, fileNameOf({ ...KEY, goal: 'Buy the {{product}}' })],
  ['another kind', edited('run', 'interruptions'), 3, 'name does not match'],
];

for (const [what, content, line, problem] of BROKEN) {
  test(`a file with ${what} is refused at its line, and never overwritten`, async () => {
    const file = saved(content);
    const dir = test.info().outputPath();
    const book = new FlowBook({ flowsDir: path.join(dir, 'flows'), outputDir: dir, projectDir: dir, update: 'all' });
    book.add(KEY, { route: routeOf() });

    for (const attempt of [() => book.routes(KEY), () => book.commit()]) {
      const error = await attempt().catch((thrown) => thrown);
      expect(error).toMatchObject({ name: 'FlowError', code: 'AGENT_FLOW' });
      expect(error.message).toContain(`${path.basename(file)}:${line}: `);
      expect(error.message).toContain(problem);
    }
    expect(readFileSync(file)).toEqual(Buffer.from(content));
  });
}

const COMMENTED = `# Owned by the cart team

version: 1
kind: run
goal: Add the {{product}} # as in cart.spec.ts
routes:
  # From the list
  - from:
      - { heading: Products } # the title
    steps:
      # Not the heart
      - tap: { button: Add, in: "{{product}}" } # in its row
        # It takes a moment
        expect: { text: Added }

    proof:
      - { text: Added }
# The end
`;

const commentsIn = (yaml: string) => yaml.match(/# .*/g);

test('comments stay where they were when a route is healed', async () => {
  const healed = await afterChange(COMMENTED, { route: routeOf({ button: 'Buy' }), replaces: routeOf() });
  expect(healed.replace('\n\n# The end', '\n# The end')).toBe(COMMENTED.replace('button: Add', 'button: Buy'));
});

test('comments stay when a route is added', async () => {
  const added = await afterChange(COMMENTED, { route: routeOf({ from: 'Search' }) });
  expect(added.startsWith(COMMENTED.replace('# The end\n', ''))).toBe(true);
  expect(commentsIn(added)).toEqual(commentsIn(COMMENTED));
});

test('a comment follows its step when another step comes before it', async () => {
  const route = routeOf();
  route.steps.unshift({ action: { do: 'back' }, effect: [] });
  expect(await afterChange(COMMENTED, { route })).toContain('# Not the heart\n      - tap:');
});

test('comments inside a check that was written as a block are kept, and the flow still loads', async () => {
  const block = edited('expect: { text: Added }', 'expect: # one\n          # two\n          - text: Added # three');
  const added = await afterChange(block, { route: routeOf({ from: 'Search' }) });
  expect(added.match(/one|two|three/g)).toEqual(['one', 'two', 'three']);
  expect(parseFlow(added, 'a.yaml').routes).toEqual([routeOf(), routeOf({ from: 'Search' })]);
});

test('a file with CRLF keeps it', async () => {
  const healed = await afterChange(SOUND.CRLF, { route: routeOf({ button: 'Buy' }) });
  expect(healed).toBe(SOUND.CRLF.replace('button: Add', 'button: Buy'));
});

test('recording the same route again leaves a hand-formatted file as it is', async () => {
  expect(await afterChange(SOUND['an anchor'], { route: routeOf() })).toBe(SOUND['an anchor']);
});
