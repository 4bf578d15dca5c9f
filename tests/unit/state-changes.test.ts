import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { secret } from '../../dist/core/secret.js';
import { Secrets } from '../../dist/core/secrets.js';
import { diff } from '../../dist/tasks/state/diff.js';
import { compare } from '../../dist/tasks/state/expected.js';
import { isSame, snapshot, type Json } from '../../dist/tasks/state/json.js';
import { showChanges } from '../../dist/tasks/state/show.js';

const [eggs, milk, tea] = ['Eggs', 'Milk', 'Tea'].map((title, at) => ({ id: at + 1, title, done: false }));
const done = (todo: typeof eggs) => ({ ...todo, done: true });
const bare = ({ id: _id, ...todo }: typeof eggs) => todo;

/** What the paths leave uncovered of the changes to the list `a`. */
const left = (before: Json, after: Json, ...expected: string[]) =>
  diff({ a: before }, { a: after }, { expected }).map(({ kind, path }) => `${kind} ${path}`);

const missed = (before: Json, after: Json, changes: Record<string, unknown>) =>
  compare({ before: { a: before }, after: { a: after } }, { changes }).misses.map(({ kind }) => kind);

test('a diff reads as a line for each change', () => {
  const before = { todos: [eggs, milk], tags: ['a', 'b'], users: { 'a@b.c': { age: 1 } } };
  const after = { todos: [done(milk), tea], tags: ['b', 'a'], users: { 'a@b.c': { age: '1', note: null } } };
  expect(showChanges(diff(before, after)).split('\n')).toEqual([
    '- todos[id=1]: {"id": 1, "title": "Eggs", "done": false}',
    '~ todos[id=2].done: false → true',
    '+ todos[id=3]: {"id": 3, "title": "Tea", "done": false}',
    '~ tags was reordered: ["a", "b"] → ["b", "a"]',
    '~ users["a@b.c"].age: 1 → "1"',
    '+ users["a@b.c"].note: null',
  ]);
});

test('items with no id are followed by their name or their content', () => {
  expect(left([eggs, milk].map(bare), [tea, eggs, done(milk)].map(bare))).toEqual([
    'added a[title=Tea]',
    'changed a[title=Milk].done',
  ]);
  expect(
    left(
      [{ x: 1, y: 1 }],
      [
        { x: 5, y: 5 },
        { x: 1, y: 2 },
      ],
    ),
  ).toEqual(['added a[0]', 'changed a[1].y']);
  expect(left([1, 2, 3], [1, 5, 3])).toEqual(['changed a[1]']);
});

test('a filter covers its item, whether added, changed or removed, and no other', () => {
  for (const after of [[eggs], [eggs, done(milk)], [milk, eggs]])
    expect(left([eggs, milk], after, 'a[id=2]')).toEqual([]);
  expect(left([eggs], [milk, eggs], 'a[title=Milk].done')).toEqual([]);
  expect(left([eggs], [milk], 'a[title=Milk]')).toEqual(['removed a[id=1]']);
  expect(left([eggs, milk], [done(eggs), done(milk)], 'a[id=2]')).toEqual(['changed a[id=1].done']);
});

test('to overwrite one item does not pass for adding another, nor for removing it', () => {
  const renamed = [{ ...eggs, title: 'Milk' }];
  for (const path of ['a[title=Milk]', 'a[title=Eggs]', 'a[title=Milk].done'])
    expect(left([eggs], renamed, path), path).toEqual(['changed a[id=1].title']);
  expect(left([bare(eggs)], [bare(milk)], 'a[title=Milk]')).toHaveLength(1);
  expect(left(['old'], ['new'], 'a[=new]')).toEqual(['changed a[0]']);
  expect(left([eggs], renamed, 'a[title=Eggs].title')).toEqual([]);
  expect(left([eggs], renamed, 'a[title=Eggs]', 'a[title=Milk]')).toEqual([]);
});

test('a position or a field excuses no removal, and a wildcard no addition', () => {
  expect(left([eggs, milk], [eggs, tea], 'a[-1]')).toEqual(['removed a[id=2]']);
  expect(left([eggs], [done(eggs), tea], 'a[-1]')).toEqual(['changed a[id=1].done']);
  expect(left([eggs], [], 'a[id=1].done')).toEqual(['removed a[id=1]']);
  expect(left([eggs, milk], [done(eggs), tea], 'a[*].done')).toEqual(['removed a[id=2]', 'added a[id=3]']);
  expect(left([eggs, milk], [done(milk), eggs], 'a[id=2].done')).toEqual(['reordered a']);
  expect(left({ b: 1, bc: 1 }, { b: 2, bc: 2 }, 'a.b')).toEqual(['changed a.bc']);
});

test('a path into something new covers only its own part', () => {
  expect(left(null, [eggs], 'a[id=1]')).toEqual([]);
  expect(left(null, [eggs, milk], 'a[id=1]')).toEqual(['added a[id=2]']);
  expect(left({}, { b: { c: 1, d: 1 } }, 'a.b.c')).toEqual(['added a.b.d']);
  expect(left({}, { b: null }, 'a.b.c')).toEqual(['added a.b']);
  expect(left([], null, 'a[id=1]')).toEqual(['changed a']);
  expect(left([eggs], 'gone', 'a[id=1]')).toEqual(['changed a']);
});

test('to remove one item of a list, or to add one, is one change', () => {
  const item = fc.oneof(fc.nat(2), fc.record({ id: fc.nat(2), n: fc.nat(1) }), fc.record({ n: fc.nat(2) }));
  const isOne = fc.property(fc.array(item, { minLength: 1 }), fc.nat(), (items, at) => {
    const fewer = items.toSpliced(at % items.length, 1);
    expect([...diff(items, fewer), ...diff(fewer, items)].map(({ kind }) => kind)).toEqual(['removed', 'added']);
  });
  fc.assert(isOne, { seed: 1, numRuns: 200 });
});

test('states that differ always have a change, whatever path that matches nothing is expected', () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, '1', null),
      fc.array(tie('json'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('id', 'name', 'a'), tie('json')),
    ),
  }));
  const isSeen = fc.property(json, json, (one, other) => {
    const [before, after] = [snapshot(one, 'It'), snapshot(other, 'It')];
    return isSame(before, after) === (diff(before, after, { expected: ['z', '*.z', '[id=z]'] }).length === 0);
  });
  fc.assert(isSeen, { seed: 1, numRuns: 3000 });
});

test('an expected change that was already true is a miss', () => {
  expect(missed([eggs], [eggs], { 'a[id=1].done': false, 'a[id=9]': undefined })).toEqual(['already', 'already']);
  expect(missed([eggs], [{ ...eggs, id: 9 }], { 'a[title=Eggs]': expect.anything() })).toEqual(['already']);
  expect(missed([eggs], [done(eggs)], { 'a[-1]': expect.anything() })).toEqual(['already']);
  expect(missed([eggs], [eggs, milk], { 'a[-1]': expect.anything(), 'a[-1].done': false })).toEqual([]);
});

test('expected values are compared whole, unless a matcher says otherwise', () => {
  expect(missed([], [eggs], { 'a[0]': { title: 'Eggs' }, 'a[0].id': '1' })).toEqual(['other', 'other']);
  expect(missed([], [eggs], { 'a[0]': { ...eggs, id: expect.any(Number) }, 'a[*].id': [1] })).toEqual([]);
  expect(missed([], [eggs], { 'a[0]': expect.objectContaining({ title: 'Eggs' }) })).toEqual([]);
  expect(missed([], [eggs], { 'a[1]': expect.not.objectContaining({ id: 5 }) })).toEqual(['unmatched']);
  expect(missed([], [eggs, { ...eggs, id: 9 }], { 'a[title=Eggs]': expect.anything() })).toEqual(['unmatched']);
  expect(missed({ b: 1 }, { b: null }, { 'a.b': undefined })).toEqual(['other']);
});

test('a diff shows no secret, private value or credential, even where it is cut short', () => {
  const secrets = new Secrets({ rules: { patterns: [/\d{8}/g] } });
  secrets.add({ key: secret('sw0rd"fish-of-state') });
  const after = { note: `${'x'.repeat(190)}sw0rd"fish-of-state`, 12345678: [12345678], user: { authToken: 'abc' } };
  const shown = showChanges(diff({}, after), (text) => secrets.mask(text));
  expect(shown).toContain('{{key}}');
  expect(shown).not.toMatch(/sw0rd|12345678|abc/);
});
