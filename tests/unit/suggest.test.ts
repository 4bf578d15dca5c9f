import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { Ajv } from 'ajv';
import { loadTasks } from 'playwright-mobile-agent';
import { parse } from 'yaml';
import type { Flow, FlowKey } from '../../dist/flows/flow.js';
import { parseFlow } from '../../dist/flows/store/yaml.js';
import { draftsOf, draftsYaml } from '../../dist/tasks/suggest/drafts.js';
import { readDeclared } from '../../dist/tasks/suggest/file.js';
import { graphJsonSchema } from '../../dist/tasks/suggest/format.js';
import type { Graph } from '../../dist/tasks/suggest/graph.js';
import { graphsOf, readFlows } from '../../dist/tasks/suggest/graphs.js';
import { markdownOf } from '../../dist/tasks/suggest/mermaid.js';
import { writeOutput } from '../../dist/tasks/suggest/output.js';
import { pageOf, summaryOf } from '../../dist/tasks/suggest/page.js';
import { folderOf } from './task-folders.js';

const inRepo = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

function flow(from: string, steps: string[], key: Partial<FlowKey> = {}): Flow {
  const route = `{ from: [${from}], steps: [${steps.map((step) => `{ ${step} }`).join(', ')}], proof: [{ text: Done }] }`;
  const read = parseFlow(`version: 1\nkind: run\ngoal: Go\nroutes: [${route}]`, 'flow.yaml');
  return { routes: read.routes, key: { ...read.key, platform: 'web', ...key } };
}

const declare = (yaml: string | Buffer) => readDeclared(path.join(folderOf({ 'g.yaml': yaml }), 'g.yaml'));
const goalsOf = (graphs: Graph[]) => draftsOf(graphs).map(({ goal }) => goal);
const edgesOf = ([graph]: Graph[]) => graph?.edges.map(({ from, to }) => `${from.name} > ${to.name}`);

const HOME = '{ heading: Notes }, { button: New }, { button: Options }';
const OPEN = 'tap: { button: Options }, expect: { heading: Options }';
const TO_OPTIONS = flow(HOME, [OPEN], { goal: 'Open the options' });
const OPTIONS = '{ heading: Options }, { switch: Sync }, { button: Delete all }';

test('each unused control gets a draft with its way, and a risky one is marked and comes last', () => {
  const drafts = draftsOf(graphsOf([flow(OPTIONS, []), TO_OPTIONS]));
  expect(drafts.map(({ name, goal }) => [name, goal])).toEqual([
    ['notes-new', 'On "Notes", tap the button "New"'],
    ['options-sync', 'Go to "Options", then flip the switch "Sync"'],
    ['risky-options-delete-all', 'Go to "Options", then tap the button "Delete all"'],
  ]);
  expect(drafts[1]?.remarks).toEqual(['The way from "Notes":', '  1. agent.run("Open the options") → Options']);
  expect(drafts[2]?.remarks[0]).toMatch(/^RISKY \(delete\): button "Delete all"/);
});

test('two screens with one title stay apart, and a step between them is found by the controls that it brings', () => {
  const signIn = flow('{ heading: App }, { field: Email }, { button: Enter }', [
    'tap: { button: Enter }, expect: { field: Search }',
  ]);
  const graphs = graphsOf([flow('{ heading: App }, { field: Search }, { tab: Home, selected: true }', []), signIn]);
  expect(edgesOf(graphs)).toEqual(['App (Enter) > App (Home)']);
  expect(graphs[0]?.start.name).toBe('App (Enter)');
});

test("a section's heading or a changed one is no new screen", () => {
  const steps = [
    'tap: { button: New }, expect: { heading: "{{#}} notes", is: changed }',
    'tap: { button: Options }, expect: { heading: Pinned }',
  ];
  expect(edgesOf(graphsOf([flow(`${HOME}, { heading: Pinned }`, steps)]))).toEqual([]);
});

test('a tap on data counts for no other button, while a number in a name may vary', () => {
  const from = '{ heading: Shop }, { button: Help }, { button: "Top up {{#}}" }';
  const steps = ['tap: { button: "{{product}}" }', 'tap: { button: top up 20 }'];
  expect(goalsOf(graphsOf([flow(from, steps)]))).toEqual(['On "Shop", tap the button "Help"']);
});

test('platforms, locales and variants do not cover for each other, and only platforms share a draft', () => {
  const keys: Partial<FlowKey>[] = [{ platform: 'ios' }, { platform: 'android' }, { locale: 'de' }, { variant: 'b' }];
  const graphs = graphsOf([flow(HOME, ['tap: { button: New }', OPEN]), ...keys.map((key) => flow(HOME, [OPEN], key))]);
  expect(draftsOf(graphs).map(({ name, scopes }) => [name, scopes])).toEqual([
    ['notes-new', ['android', 'ios']],
    ['de-notes-new', ['web de']],
    ['variant-b-notes-new', ['web variant b']],
  ]);
});

test('a way avoids a risky step if it can, and a draft is risky if it cannot', () => {
  const pay = flow(HOME, ['tap: { button: New }, risk: pay, expect: { heading: Thanks }']);
  const round = flow('{ heading: Options }', ['tap: { link: Last order }, expect: { heading: Thanks }']);
  const base = [pay, TO_OPTIONS, flow('{ heading: Thanks }, { button: Share }', [])];
  expect(draftsOf(graphsOf(base))).toMatchObject([{ name: 'risky-thanks-share', risk: 'pay' }]);
  expect(draftsOf(graphsOf([...base, round]))).toMatchObject([
    { goal: 'Go to "Options" > "Thanks", then tap the button "Share"', risk: undefined },
  ]);
});

test('the back buttons of all screens share one draft, which expects the screen before', () => {
  const flows = ['Options', 'About'].map((title) => flow(`{ heading: ${title} }, { button: Back }`, []));
  const drafts = draftsOf(graphsOf([...flows, flow('{ heading: Notes }', [OPEN])]));
  expect(drafts.map(({ goal }) => goal)).toEqual(['Go to "Options", then tap the button "Back". "Notes" must show']);
  expect(drafts[0]?.remarks).toContain('It is also unused on: About');
});

test('a start can be named, and a wrong name or a choice with no flows says what there is', () => {
  expect(graphsOf([TO_OPTIONS], { start: 'Options' }).map(summaryOf)).toEqual([
    '2 screens, 1 of 2 known controls used; no known way: "Notes"',
  ]);
  expect(() => graphsOf([TO_OPTIONS], { start: 'Optoins' })).toThrow('Did you mean "Options"?');
  expect(() => graphsOf([TO_OPTIONS], { platform: 'ios' })).toThrow('There are flows for: web.');
});

const DECLARED = `version: 1
screens:
  - name: Home
    title: Notes
    controls:
      - { button: Options, to: Options }
      - { button: Edit, in: Work }
      - { button: Edit, in: Private, to: 007 }
  - name: Options
    controls: [{ button: Wipe, risk: delete }]
  - name: 007
  - name: Debug
    controls: [{ button: Crash }]
`;

test('flows say which declared controls are used, and an unreachable screen gets no draft', () => {
  const edit = flow(HOME, ['tap: { button: Edit, in: Work }', 'tap: { button: New }']);
  const german = flow(HOME, ['tap: { button: Edit, in: Private }'], { locale: 'de' });
  const graphs = graphsOf([TO_OPTIONS, edit, german], { declared: declare(DECLARED) });
  expect(graphs.map(summaryOf)).toEqual(['4 screens, 2 of 5 known controls used; unreachable: "Debug"']);
  expect(graphs[0]?.notes).toEqual(['Used on "Home", but not declared: button "New"']);
  expect(draftsOf(graphs)).toMatchObject([
    { goal: 'On "Notes", tap the button "Edit" in "Private". "007" must show' },
    { goal: 'Go to "Options", then tap the button "Wipe"', risk: 'delete' },
  ]);
});

test('a declared screen is found by its controls where its title is data or heads two screens', () => {
  const declared = declare(`version: 1
screens:
  - { name: App, controls: [{ field: Search }, { link: Help, to: Item }] }
  - { name: Item, title: '{{item}}', controls: [{ button: Like }, { button: Share }] }`);
  const flows = [
    flow('{ heading: App }, { field: Search }', []),
    flow('{ heading: App }, { field: Email }', []),
    flow('{ heading: Mug }, { button: Like }, { button: Share }', ['tap: { button: Like }']),
  ];
  const graphs = graphsOf(flows, { declared });
  expect(graphs[0]?.notes).toEqual(['Visited, but not declared: "App (Email)"']);
  expect(draftsOf(graphs).map(({ name }) => name)).toEqual(['app-search', 'app-help', 'item-share']);
});

test('a declared graph needs no flows', () => {
  const graphs = graphsOf([], { declared: declare(DECLARED) });
  expect(graphs[0]?.notes).toEqual(['There are no flows. So no control counts as used.']);
  expect(draftsOf(graphs)).toHaveLength(4);
});

test('each fault of a declared graph has its file, its line and the likely fix', () => {
  const faults: [string, string, string][] = [
    ['to: Options', 'to: Optons', '6: There is no screen "Optons". Did you mean "Options"?'],
    ['button: Wipe', 'buton: Wipe', '10: A control has no "buton". Did you mean "button"?'],
    ['button: Wipe', 'button: Wipe, link: Wipe', '10: A control has one role'],
    ['button: Wipe', 'button: Yes, wipe', 'Text with a comma needs quotes'],
    ['risk: delete', 'risk: delet', 'Did you mean "delete"?'],
    ['name: Debug', 'name: Home', '12: Two screens are named "Home"'],
    ['title: Notes', 'title: Note #1', '4: YAML drops " #"'],
    ['title: Notes', 'title: {{note}}', '4: Text that starts with {{ needs quotes'],
    ['version: 1', 'version: 2', '1: The graph has version 2'],
    ['version: 1', '', 'The field "version" is missing.'],
    [DECLARED, '', '1: Expected a graph'],
  ];
  for (const [good, bad, said] of faults)
    expect(() => declare(DECLARED.replace(good, bad))).toThrow(/^\d/.test(said) ? `g.yaml:${said}` : said);
});

test('the published JSON Schema is current, and tells good graphs from bad', () => {
  const published = createRequire(import.meta.url)('playwright-mobile-agent/graph.schema.json');
  expect(published, 'Run node schema/generate.js').toEqual(graphJsonSchema());
  const good = DECLARED.replaceAll('007', 'Editor');
  const validate = new Ajv({ strict: false }).compile(published);
  expect([good, good.replace('title', 'titel')].map((yaml) => validate(parse(yaml)))).toEqual([true, false]);
});

test("an app's text stays text in the page, the chart and the drafts", async () => {
  const title = JSON.stringify('</text><script>"]\n- name: x ``` #1');
  const graphs = graphsOf([flow(`{ heading: ${title} }, { button: "{{{{pin}} <b>" }`, [])]);
  expect(await pageOf(graphs)).not.toMatch(/<script|<b>[^nu]/);
  expect(markdownOf(graphs).split('\n')[4]).toMatch(/^ {2}s0\["([^"<`\]]|<br>)+"\]$/);
  const drafts = draftsOf(graphs);
  expect(drafts).toMatchObject([{ goal: expect.stringContaining('"{{label}}"'), vars: { label: '{{pin}} <b>' } }]);
  const tasks = loadTasks(folderOf({ 'drafts.yaml': draftsYaml(drafts) }));
  expect(tasks.names.map((name) => [tasks.get(name).goal, tasks.get(name).needs])).toEqual([[drafts[0]?.goal, []]]);
});

test('a broken flow stops it, since its controls would pass for unused', async () => {
  await expect(readFlows([folderOf({ 'web/a.yaml': 'version: 1\nknd: run' })])).rejects.toThrow('a.yaml:2');
});

test("its own files are replaced, but nothing is written over an edited file or a user's", () => {
  const folder = folderOf({ 'mine.yaml': 'mine\n' });
  const textOf = (name: string) => readFileSync(path.join(folder, name), 'utf8');
  writeOutput(folder, { 'a.yaml': 'one\n' });
  writeOutput(folder, { 'a.yaml': 'two\n' });
  expect(() => writeOutput(folder, { 'a.yaml': 'three\n', 'mine.yaml': '' })).toThrow(
    'mine.yaml was written or edited',
  );
  appendFileSync(path.join(folder, 'a.yaml'), '# keep\n');
  expect(() => writeOutput(folder, { 'a.yaml': 'four\n' })).toThrow('a.yaml was written or edited');
  expect([textOf('mine.yaml'), textOf('a.yaml')]).toEqual(['mine\n', expect.stringMatching(/^two\n/)]);
});

test("the command turns the example's flows into a picture and sound tasks, the same each time", () => {
  const cwd = folderOf({});
  const out = path.join(cwd, 'suggested');
  const run = () => {
    rmSync(out, { recursive: true, force: true });
    const args = [inRepo('dist/cli/main.js'), 'tasks', 'suggest', inRepo('e2e/flows')];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    return [
      stdout,
      ...['graph.html', 'graph.md', 'drafts.yaml'].map((name) => readFileSync(path.join(out, name), 'utf8')),
    ];
  };
  const first = run();
  expect(first[0]).toMatch(/^web de-DE: \d+ screens/m);
  expect(first[1]).toContain('✓ button Sign in</text>');
  expect(first[1]).not.toContain('NaN');
  expect(loadTasks(out).names).toContain('delivery-day-next-month');
  expect(run()).toEqual(first);
});
