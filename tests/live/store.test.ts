import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { test as base, expect } from '@playwright/test';
import sharp from 'sharp';
import type { Retention } from '../../dist/core/settings.js';
import { replayPage } from '../../dist/live/store/replay.js';
import { ChatStore, type StoredChat } from '../../dist/live/store/store.js';

const RELEASED = path.join(import.meta.dirname, 'stored');
const [ID] = readdirSync(RELEASED);
const SAMPLE: StoredChat = JSON.parse(readFileSync(path.join(RELEASED, ID, 'chat.json'), 'utf8'));
const LONG_AGO = new Date('2020-01-01');

function chatOf(id: string, title = id): StoredChat {
  return { ...SAMPLE, chat: { ...SAMPLE.chat, id, title } };
}

function jpegOf(background: string): Promise<Buffer> {
  return sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .jpeg()
    .toBuffer();
}

const titlesIn = (store: ChatStore) => store.load().map(({ chat }) => chat.title);

interface Shelf {
  path(...names: string[]): string;
  warnings: string[];
  open(retention?: Retention): Promise<ChatStore>;
}

const test = base.extend<{ shelf: Shelf }>({
  shelf: async ({}, use, testInfo) => {
    const folder = testInfo.outputPath('chats');
    const [stores, warnings]: [ChatStore[], string[]] = [[], []];
    const open = async (retention: Retention = 'off') => {
      const store = await ChatStore.open(folder, retention, (warning) => warnings.push(warning));
      stores.push(store);
      return store;
    };
    await use({ path: (...names) => path.join(folder, ...names), warnings, open });
    await Promise.all(stores.map((store) => store.close()));
  },
});

test('a chat of version 1 opens with nothing lost, and replays with its pictures', async ({ shelf }) => {
  cpSync(RELEASED, shelf.path(), { recursive: true });
  const store = await shelf.open();

  expect(shelf.warnings).toEqual([]);
  expect(store.load()).toMatchObject([SAMPLE]);
  const { picture } = SAMPLE.record.goals.flatMap(({ steps }) => steps)[0];
  expect(await replayPage(SAMPLE, store)).toContain(readFileSync(shelf.path(ID, 'pictures', picture!), 'base64'));
});

test('the last of many writes is what a restart finds, with its files, and each picture once', async ({ shelf }) => {
  const [store, red] = [await shelf.open(), await jpegOf('red')];
  const files = [{ name: 'cart.spec.ts', mimeType: 'text/plain', buffer: Buffer.from('Mug') }];
  for (let turn = 1; turn <= 200; turn++) void store.write(chatOf('a', `Turn ${turn}`));
  const [name, again] = [store.addPicture('a', red), store.addPicture('a', red)];
  void store.keepFiles('a', 'task', files);
  expect(await store.picture('a', again)).toEqual(red);
  await store.close();

  const next = await shelf.open();
  expect(titlesIn(next)).toEqual(['Turn 200']);
  expect(await next.files('a', 'task')).toEqual(files);
  expect(readdirSync(shelf.path('a', 'pictures'))).toEqual([name]);
  expect(readdirSync(shelf.path('a')).sort()).toEqual(['chat.json', 'files', 'pictures']);
});

test('chats are kept from git and from other users', async ({ shelf }) => {
  test.skip(process.platform === 'win32', 'Has no modes');
  const store = await shelf.open();
  const picture = store.addPicture('a', await jpegOf('red'));
  await store.write(chatOf('a'));

  expect(readFileSync(shelf.path('.gitignore'), 'utf8')).toBe('*\n');
  const modes = ['', 'a', 'a/chat.json', `a/pictures/${picture}`].map(
    (name) => statSync(shelf.path(name)).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o700, 0o600, 0o600]);
});

for (const [kind, content, says] of [
  ['is cut short', '{"version":1,"chat":', 'it is not JSON'],
  ['lacks a field', JSON.stringify({ ...chatOf('bad'), scripts: undefined }), 'scripts is not valid'],
  ['has the id of another', JSON.stringify(chatOf('good')), 'its id is not the name of its folder'],
  ['is from a later release', JSON.stringify({ version: 2 }), 'It has version 2'],
])
  test(`a file that ${kind} is named and left as it is, and the other chats open`, async ({ shelf }) => {
    for (const [id, text] of Object.entries({ bad: content, good: JSON.stringify(chatOf('good')) })) {
      mkdirSync(shelf.path(id), { recursive: true });
      writeFileSync(shelf.path(id, 'chat.json'), text);
    }
    const store = await shelf.open(7);
    expect(titlesIn(store)).toEqual(['good']);
    expect(shelf.warnings).toEqual([expect.stringMatching(new RegExp(`bad.chat\\.json.*${says}`))]);

    await store.write(chatOf('bad'));
    await store.remove('bad');
    expect(readFileSync(shelf.path('bad', 'chat.json'), 'utf8')).toBe(content);
  });

test('retention removes only old pictures of our own, and the chat still opens and replays', async ({ shelf }) => {
  cpSync(RELEASED, shelf.path(), { recursive: true });
  const pictures = (...names: string[]) => shelf.path(ID, 'pictures', ...names);
  const foreign = ['holiday.jpg', `${'0'.repeat(24)}.jpg`];
  for (const name of foreign) writeFileSync(pictures(name), await jpegOf('blue'));
  const old = readdirSync(pictures());
  for (const name of old) utimesSync(pictures(name), LONG_AGO, LONG_AGO);

  const keeping = await shelf.open('off');
  const recent = keeping.addPicture(ID, await jpegOf('red'));
  await keeping.close();
  expect(readdirSync(pictures())).toHaveLength(old.length + 1);

  const store = await shelf.open(7);
  expect(readdirSync(pictures()).sort()).toEqual([...foreign, recent].sort());
  expect(await replayPage(store.load()[0], store)).toContain(SAMPLE.record.goals[0].goal);
});

test('retention also removes a picture that grows old while live mode runs', async ({ shelf }) => {
  const red = await jpegOf('red');
  mock.timers.enable({ apis: ['setInterval'] });
  try {
    const store = await shelf.open(7);
    const name = store.addPicture('a', red);
    expect(await store.picture('a', name)).toEqual(red);
    utimesSync(shelf.path('a', 'pictures', name), LONG_AGO, LONG_AGO);

    mock.timers.tick(3_600_000);
    expect(await store.picture('a', name)).toBeUndefined();
  } finally {
    mock.timers.reset();
  }
});

test('no id or name reaches a file outside the chat', async ({ shelf }) => {
  const [store, red] = [await shelf.open(), await jpegOf('red')];
  const name = store.addPicture('a', red);
  await store.write(chatOf('a'));
  const [outside, link] = [shelf.path('..', 'outside.jpg'), `${'1'.repeat(24)}.jpg`];
  writeFileSync(outside, red);
  symlinkSync(outside, shelf.path('a', 'pictures', link));

  for (const each of ['../../../outside.jpg', '../chat.json', outside, link])
    expect(await store.picture('a', each), each).toBeUndefined();
  expect(await store.picture('b/../a', name)).toBeUndefined();
  for (const id of ['..', '', 'a/..']) {
    expect(() => store.write(chatOf(id))).toThrow("A chat's id");
    await store.remove(id);
  }
  await store.keepFiles('a', '../../../task', [{ name: '../../note.txt', buffer: red }]);
  expect(readdirSync(shelf.path('..')).sort()).toEqual(['chats', 'outside.jpg']);
  expect(readdirSync(shelf.path()).sort()).toEqual(['.gitignore', 'a']);
});

test('a deleted chat stays deleted, whatever was still on its way', async ({ shelf }) => {
  const store = await shelf.open();
  void store.write(chatOf('a'));
  const removal = store.remove('a');
  store.addPicture('a', await jpegOf('red'));
  await removal;
  await store.write(chatOf('a'));

  expect(existsSync(shelf.path('a'))).toBe(false);
});

test("two stores on one folder leave each other's chats alone, until one has closed", async ({ shelf }) => {
  cpSync(RELEASED, shelf.path(), { recursive: true });
  const rivals = await Promise.all([shelf.open(), shelf.open()]);
  const [holder, other] = rivals.toSorted((a, b) => b.load().length - a.load().length);
  expect([titlesIn(holder), titlesIn(other)]).toEqual([[SAMPLE.chat.title], []]);
  expect(shelf.warnings).toEqual([expect.stringContaining('1 chat that another live page')]);

  await holder.write(chatOf(ID, "The holder's"));
  await other.write(chatOf(ID, "The other's"));
  await other.remove(ID);
  await other.write(chatOf('new'));
  await holder.close();

  expect(titlesIn(await shelf.open())).toEqual(["The holder's"]);
});

test('a write that fails is one warning, and the next one is tried', async ({ shelf }) => {
  const store = await shelf.open();
  await store.write(chatOf('a'));
  writeFileSync(shelf.path('a', 'pictures'), 'in the way');
  for (const colour of ['red', 'blue']) store.addPicture('a', await jpegOf(colour));
  await store.write(chatOf('a', 'Later'));
  await store.close();

  expect(shelf.warnings).toEqual([expect.stringMatching(/Not all of the chat .*chat\.json could be written/)]);
  expect(titlesIn(await shelf.open())).toEqual(['Later']);
});
