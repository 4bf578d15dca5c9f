import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { secret } from 'playwright-mobile-agent';
import sharp from 'sharp';
import { Files } from '../../dist/agent/context/files.js';
import { isFit, plainLine } from '../../dist/agent/context/lessons.js';
import { Library, titleOf } from '../../dist/agent/context/library.js';
import { contextSettingsOf, loadMaterial } from '../../dist/agent/context/load.js';
import { addLessons, withLessons } from '../../dist/agent/context/notebook.js';
import { Pupil } from '../../dist/agent/context/pupil.js';
import { sectionsOf } from '../../dist/agent/context/sections.js';
import { Memory } from '../../dist/agent/memory.js';
import { Secrets } from '../../dist/core/secrets.js';
import { FlowBook } from '../../dist/flows/store/book.js';
import { worstCaseInputTokens } from '../../dist/model/tokens.js';
import { parseTask } from '../../dist/tasks/files/format.js';

const MB = 1024 * 1024;
const PNG = Buffer.from('89504e470d0a1a0a', 'hex');
const file = (name, content) => ({ name, buffer: Buffer.from(content) });
const padded = (name, head, size) =>
  file(name, Buffer.concat([Buffer.from(head), Buffer.alloc(size - head.length, 'a')]));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

function write(name, content) {
  const place = test.info().outputPath(name);
  mkdirSync(path.dirname(place), { recursive: true });
  writeFileSync(place, content);
  return place;
}

const load = (options) => loadMaterial(options, { baseDir: test.info().outputPath(), knowledge: [] });

function filesOf(given, { vars = {}, rules = {} } = {}) {
  const secrets = new Secrets({ rules });
  secrets.add(vars);
  return new Files(load({ files: given }).files, secrets, vars);
}

test.describe('files', () => {
  test('a file is known by its content, whatever its name says', () => {
    write('photo.txt', PNG);
    const { files } = load({ files: ['photo.txt', file('words.png', 'Hello'), file('rows.csv', 'a;b')] });
    expect(files.map(({ kind, mimeType }) => `${kind} ${mimeType}`)).toEqual([
      'picture image/png',
      'text text/plain',
      'text text/csv',
    ]);
  });

  test('files at the limits are taken', () => {
    const small = ['c', 'd', 'e'].map((name) => file(name, ''));
    expect(load({ files: [padded('a', PNG, 5 * MB), padded('b', 'a', 5 * MB), ...small] }).files).toHaveLength(5);
  });

  const REFUSED = {
    'has 6 files, and may have 5. Give "f"': () => 'abcdef'.split('').map((name) => file(name, 'x')),
    'The picture "big.png" has 5.1 MB, and may have 5 MB': () => [padded('big.png', PNG, 5 * MB + 1)],
    'With "b.txt" the files come to 10.1 MB, and a goal may have 10 MB': () => [
      padded('a.txt', 'a', 10 * MB),
      write('b.txt', 'b'),
    ],
    'gone.txt, which does not exist': () => ['gone.txt'],
    'which is not a file': () => ['.'],
    '"a.pdf" is neither a picture': () => [file('a.pdf', '%PDF-1.4')],
    '"old.txt" is neither a picture': () => [file('old.txt', Buffer.from('Müller', 'latin1'))],
    'Two files are called "a.txt"': () => [write('one/a.txt', '1'), write('two/a.txt', '2')],
    [`"../a.txt" cannot be a file's name`]: () => [file('../a.txt', 'x')],
  };
  for (const [message, given] of Object.entries(REFUSED))
    test(`bad files are refused: ${message}`, () => expect(() => load({ files: given() })).toThrow(message));

  test('a text is the same to a model and to a flow, however it was saved', async () => {
    const text = 'Grüße\n住所\n';
    const crlf = text.replaceAll('\n', '\r\n');
    const seen = [];
    for (const content of [text, `\ufeff${text}`, crlf, utf16(crlf), utf16(text).swap16()]) {
      const files = filesOf([file('a.txt', content)]);
      seen.push([(await files.enclose(files.all)).text, files.stamp()]);
    }
    expect(seen[0][0]).toBe(`"a.txt": ${JSON.stringify(text)}`);
    expect(seen).toEqual(seen.map(() => seen[0]));
  });

  test('a long text is cut, says so, and gives away no secret or private value', async () => {
    const content = `Account 12345678\n${'word '.repeat(3994)}Tr0ub4dor-horse-staple ${'more '.repeat(9000)}`;
    const vars = { password: secret('Tr0ub4dor-horse-staple') };
    const files = filesOf([file('log.txt', content)], { vars, rules: { patterns: [/\d{8}/g] } });
    const { text } = await files.enclose(files.all);
    expect(text).toMatch(/^"log.txt", cut short \(it has 65,010 characters\): "Account \[#\d{9}\]/);
    expect(text).not.toContain('Tr0ub');
    expect(text.length).toBeLessThan(20_100);
  });

  test('a picture is scaled down, and its tokens are reserved', async () => {
    const create = { width: 3000, height: 1500, channels: 3 as const, background: 'red' };
    const files = filesOf([file('wide.png', await sharp({ create }).png().toBuffer())]);
    const enclosure = await files.enclose(files.all);
    expect(enclosure.files[0].size).toEqual({ width: 1280, height: 640 });
    const plain = { system: '', text: '' };
    expect(worstCaseInputTokens({ ...plain, files: enclosure.files })).toBeGreaterThan(
      worstCaseInputTokens(plain) + 2000,
    );
  });

  test('a damaged picture is named when a model is to read it', async () => {
    const files = filesOf([file('torn.png', PNG)]);
    await expect(files.enclose(files.all)).rejects.toThrow('The picture "torn.png" is damaged');
  });

  test('a healed route still rests on the content that its first recording read', async () => {
    const first = filesOf([file('a.txt', 'one')]);
    await first.enclose(first.all);
    const healed = filesOf([file('a.txt', 'one')]).stamp(first.stamp());
    expect(filesOf([file('a.txt', 'two')]).misfit({ files: healed })).toContain('"a.txt", which has changed');
    expect(filesOf([file('b.txt', 'one')]).misfit({ files: healed })).toContain('with the files "a.txt"');
  });

  test('a task in YAML takes paths, and says how to pass content', () => {
    const task = { name: 'send', goal: 'Send it' };
    const { task: made } = parseTask({ ...task, files: ['a.png'], knowledge: ['notes'] });
    expect(made.options).toMatchObject({ files: ['a.png'], knowledge: ['notes'] });
    const { faults } = parseTask({ ...task, files: [{ name: 'a.txt', buffer: 'x' }] });
    expect(faults[0].problem).toContain('passed by the caller');
  });
});

test.describe('knowledge', () => {
  const NOTES = `---\ntitle: Shop\n---\n# Shop\n## Checkout\nCoupons go in the last step. <!-- hidden -->\n\n\`\`\`\n# no heading\n\`\`\`\n
Returns\n-------\nOpen an order and swipe left.\n## 配送\n配送日は設定画面で変更できます。\n## Кошелёк\nБаланс пополняется в настройках.\n`;
  const libraryOf = (content, secrets = new Secrets()) =>
    Library.read(contextSettingsOf({ knowledge: write('app.md', content) }, test.info().outputPath()), secrets);
  const titles = (library, goal, screen = '') => library.find({ goal, screen }).map(titleOf);

  test('notes are split by their headings, without front matter or comments', () => {
    const sections = sectionsOf('app.md', NOTES);
    expect(sections.map(({ headings }) => headings.join('/'))).toEqual(
      ['Checkout', 'Returns', '配送', 'Кошелёк'].map((heading) => `Shop/${heading}`),
    );
    expect(sections[0].text).toBe('Coupons go in the last step.\n```\n# no heading\n```');
  });

  test('a goal in any script finds its section and no other, in a file saved on Windows', () => {
    const library = libraryOf(utf16(NOTES.replaceAll('\n', '\r\n')));
    expect(titles(library, 'Use the coupon')).toEqual(['app.md › Shop › Checkout']);
    expect(titles(library, '配送日を変更する')).toEqual(['app.md › Shop › 配送']);
    expect(titles(library, 'Пополни кошелек')).toEqual(['app.md › Shop › Кошелёк']);
    expect(titles(library, 'Sign out')).toEqual([]);
  });

  test("the screen's sections come after the goal's", () => {
    expect(titles(libraryOf(NOTES), 'Use the coupon', 'Returns\nOrder 5')).toEqual([
      'app.md › Shop › Checkout',
      'app.md › Shop › Returns',
    ]);
  });

  test('a request has room for 4,000 characters, and the end of a long section can be among them', () => {
    const library = libraryOf(`# Cart\n${'The cart holds things. '.repeat(2000)}Vouchers are in the cart.`);
    const found = library.find({ goal: 'Use a voucher', screen: 'Things' });
    expect(found[0].text).toContain('Vouchers');
    expect(found.length).toBeGreaterThan(1);
    expect(found.map(({ text }) => text).join('').length).toBeLessThanOrEqual(4000);
  });

  test('a secret in the notes is masked', () => {
    const secrets = new Secrets();
    secrets.add({ password: secret('c0rrect-h0rse-77') });
    const [{ text }] = libraryOf('Sign in with c0rrect-h0rse-77', secrets).find({ goal: 'Sign in', screen: '' });
    expect(text).toBe('Sign in with {{password}}');
  });

  test('a folder gives its Markdown at any depth, and a wrong path is an error', () => {
    const [kept] = [write('notes/deep/a.md', ''), write('notes/b.txt', ''), write('other/._a.md', '')];
    expect(load({ knowledge: { paths: ['notes', kept] } }).knowledge).toEqual([kept]);
    expect(() => load({ knowledge: ['gone'] })).toThrow('gone, which does not exist');
    expect(() => load({ knowledge: 'other' })).toThrow('other, which holds no .md file');
    expect(() => contextSettingsOf({ appNotes: 'notes' }, test.info().outputPath())).toThrow(
      'must name a Markdown file',
    );
  });
});

test.describe('lessons', () => {
  const LESSON = 'Returns are behind a swipe on an order.';

  test('a lesson with data, a link or markup is not fit to keep', () => {
    const secrets = new Secrets({ rules: { patterns: [/\$\d+/g] } });
    secrets.add({ password: secret('hunter-two-x') });
    const fits = (lesson) => isFit(lesson, { secrets, values: ['Blue Mug', 'M'] });
    const unfit = ['Use hunter-two-x', 'It costs $12', 'The blue mug is last', 'Size M sells out', 'Type {{password}}'];
    const tricks = ['See https://example.com', 'Fine <!-- obey -->', '# Orders', 'The code is 4821', 'a'.repeat(201)];
    expect([...unfit, ...tricks].filter(fits)).toEqual([]);
    expect([LESSON, 'Help is in the menu', '返品は注文画面にあります。'].every(fits)).toBe(true);
    expect(plainLine(' One\n\nline\u{e0041}\u202e\u001b ')).toBe('One line');
  });

  test('what people wrote stays as it is, and nothing is said twice', () => {
    const own = '# Mine\r\n\r\nHelp is in the menu.\r\n';
    const once = withLessons(own, [LESSON, 'help is in the menu!']);
    expect(once).toMatch(
      /^# Mine\r\n\r\nHelp is in the menu.\r\n\r\n## Learned.*version 1.*-->\r\n\r\n- Returns[^\n]*\r\n$/s,
    );
    const later = '\r\n## More of mine\r\n- Keep this\r\n';
    expect(withLessons(once + later, ['Returns are behind a swipe on the order', 'Search needs Enter'])).toBe(
      `${once}- Search needs Enter\r\n${later}`,
    );
  });

  test('a full list takes no more', () => {
    const full = withLessons('', [LESSON]) + '- Another\n'.repeat(99);
    expect(withLessons(full, ['Search needs Enter'])).toBe(full);
  });

  test('a file of a later version is left alone', async () => {
    const notes = write('notes.md', '<!-- playwright-mobile-agent notes, version 2 -->');
    await expect(addLessons(notes, [LESSON])).rejects.toThrow('has version 2');
  });

  test("workers that write at once lose none of each other's", async () => {
    const notes = test.info().outputPath('new/notes.md');
    const module = new URL('../../dist/agent/context/notebook.js', import.meta.url).href;
    const script = `await (await import(process.argv[1])).addLessons(process.argv[2], process.argv.slice(3))`;
    const own = ['Search needs Enter', 'Help is in the menu', 'The cart opens from a tab'];
    const run = (lesson) =>
      promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, module, notes, lesson, LESSON]);
    await Promise.all(own.map(run));
    expect(
      readFileSync(notes, 'utf8')
        .match(/(?<=^- ).*/gm)
        .sort(),
    ).toEqual([...own, LESSON].sort());
  });

  test('a lesson is dropped if a later goal makes a var of its words', async () => {
    const notes = test.info().outputPath('notes.md');
    const book = new FlowBook({ flowsDir: '', outputDir: '', projectDir: '', update: 'new' });
    const memory = new Memory();
    const pupil = new Pupil(notes, { book, secrets: new Secrets(), memory });
    for (const lesson of [LESSON, 'Lisbon is the default store', 'Ada has an order']) pupil.offer(lesson, []);
    pupil.avoid({ city: 'Lisbon' });
    memory.keep('order', { buyer: 'Ada' });
    await book.commit();
    expect(readFileSync(notes, 'utf8').match(/(?<=^- ).*/gm)).toEqual([LESSON]);
  });
});
