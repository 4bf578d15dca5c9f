import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { blocked, done, found, next, on, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const file = (name, content) => ({ name, buffer: Buffer.from(content) });
const picture = async (name) => {
  const create = { width: 2000, height: 1000, channels: 3 as const, background: 'red' };
  return { name, buffer: await sharp({ create }).png().toBuffer() };
};

const SHOW = `<h1>Upload</h1><p id="out">Nothing yet</p><pre id="got" hidden></pre><script>
  async function show({ files }) {
    got.textContent = await Promise.all([...files].map(async (file) => file.type + ' ' + (await file.text())));
    out.textContent = 'Received';
  }</script>`;
const INPUT = '<input id="f" type="file" hidden onchange="show(this)">';
const uploading = (name) => ({
  decision: (screen) => done(on('attach', screen.ref('button'), { file: name })),
  verdict: (screen) => yes(screen.cite('text "Received"')),
});
const received = (device) => device.driver.execute('return got.textContent');

const PICKERS = {
  'an input': '<input type="file" aria-label="Receipt" onchange="show(this)">',
  'a label': `${INPUT}<label for="f">Add a receipt</label>`,
  'a button': `${INPUT}<button onclick="f.click()">Add</button>`,
  'an input that is never in the page': `<button onclick="const it = document.createElement('input');
    it.type = 'file'; it.onchange = () => show(it); setTimeout(() => it.click(), 100)">Add</button>`,
};

for (const [what, html] of Object.entries(PICKERS)) {
  test(`a file is uploaded through ${what} unread, and replays with other content`, async ({
    agent,
    open,
    server,
    device,
  }) => {
    server.scripts['Upload it'] = uploading('receipt.csv');
    for (const content of ['First content', 'Grüße']) {
      await open(SHOW + html);
      await agent.run('Upload it', { files: [file('receipt.csv', content)] });
      expect(await received(device)).toBe(`text/csv ${content}`);
    }
    expect(agent.usage.calls).toBe(2);
    expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain('First content');
  });
}

test('an input that takes several files gets them at once', async ({ agent, open, server, device }) => {
  server.scripts['Upload both'] = uploading('a.txt/b.txt');
  await open(`${SHOW}<input type="file" multiple aria-label="Files" onchange="show(this)">`);
  await agent.run('Upload both', { files: [file('a.txt', 'A'), file('b.txt', 'B')] });
  expect(await received(device)).toBe('text/plain A,text/plain B');
});

const BROKEN = {
  'opened no file picker': `${INPUT}<button>Add</button>`,
  'takes only image/*': `<input type="file" accept="image/*" aria-label="Photo" onchange="show(this)">`,
};

for (const [why, html] of Object.entries(BROKEN)) {
  test(`a replay fails where the control ${why}`, async ({ agent, open, server, device }) => {
    const files = [file('a.txt', 'A')];
    server.scripts['Upload it'] = uploading('a.txt');
    await open(SHOW + (html.includes('accept') ? html.replace('image/*', '.txt') : PICKERS['a button']));
    await agent.run('Upload it', { files });
    await open(SHOW + html);
    expect((await failureOf(agent.run('Upload it', { files, flows: 'replay' }))).message).toContain(why);
    expect(await received(device)).toBe('');
  });
}

test('a goal with no files hears of none, and its tap on a file input does not hang', async ({
  agent,
  open,
  server,
}) => {
  server.scripts['Upload it'] = {
    decision: (screen) => (screen.steps.length ? blocked('There is no file.') : next(tap(screen.ref('button')))),
  };
  await open(SHOW + PICKERS['an input']);
  expect((await failureOf(agent.run('Upload it'))).message).toContain('There is no file.');
  expect(JSON.stringify(server.requests[0].body)).not.toMatch(/attach|lesson|files/);
});

test('steps that came from a file replay only while it holds the same', async ({ agent, open, server }) => {
  server.scripts['Enter the city in the file'] = {
    decision(screen) {
      const city = /"city.txt": "(\w+)/.exec(screen.request.text)?.[1];
      return city ? done(type(screen.ref('field'), city)) : { ...next(), read: ['city.txt'] };
    },
    verdict: (screen) => yes(screen.cite('field "City"')),
  };
  const enter = async (content, flows?) => {
    await open('<h1>Address</h1><input aria-label="City">');
    return agent.run('Enter the city in the file', { files: file('city.txt', content), flows });
  };

  expect(await enter('Lisbon\n')).toBe('City: Lisbon');
  expect(server.requests.map(({ text }) => text.includes('"city.txt": "Lisbon'))).toEqual([false, true, true]);
  expect(await enter('Lisbon\r\n', 'replay')).toBe('City: Lisbon');
  expect((await failureOf(enter('Porto', 'replay'))).message).toContain('the content of "city.txt", which has changed');
  expect(await enter('Porto')).toBe('City: Porto');
});

test('a claim about a picture gets it beside the screen, and is not replayed for another', async ({
  agent,
  open,
  server,
}) => {
  server.scripts['the title in the picture'] = { verdict: (screen) => yes(screen.cite('heading')) };
  await open('<h1>Red</h1><p>A colour</p>');
  const mock = await picture('mock.png');
  await expect(agent).toSee('the title in the picture', { files: [mock] });
  expect(server.requests[0].pictures.slice(1)).toMatchObject([{ width: 1280, height: 640 }]);
  await expect(agent).toSee('the title in the picture', { files: [mock], flows: 'replay' });

  const other = { ...mock, buffer: await sharp(mock.buffer).negate().toBuffer() };
  const error = await failureOf(agent.sees('the title in the picture', { files: [other], flows: 'replay' }));
  expect(error.message).toContain('"mock.png", which has changed');
});

test('a model whose server refuses pictures may not guess what one shows', async ({ agent, open, server }) => {
  const refusal = { raw: { status: 400, body: { error: { message: 'This model takes no image input' } } } };
  server.scripts['The title in the picture'] = {
    reading: (screen) => (screen.request.pictures.length ? refusal : found(screen.value('heading'))),
  };
  await open('<h1>Red</h1><p>A colour</p>');
  const read = async () => agent.read('The title in the picture', { files: [await picture('mock.png')] });
  expect((await failureOf(read())).message).toContain('has to read the picture "mock.png", but cannot see');
  await failureOf(read());
  expect(server.requests).toHaveLength(2);
});

test.extend({ platform: 'android' })('a wrong path fails a goal before a phone is looked for', async ({ agent }) => {
  for (const options of [{ files: ['gone.png'] }, { knowledge: 'gone.md' }])
    expect((await failureOf(agent.run('Do it', options))).message).toMatch(/gone\.\w+, which does not exist/);
});

const SAVE = `<h1>Editor</h1><p id="out">Draft</p><button onclick="out.textContent = 'Saved'">Save</button>`;
const saving = (lesson?) => ({
  decision: (screen) => ({ ...done(tap(screen.ref('button'))), lesson }),
  verdict: (screen) => yes(screen.cite('text "Saved"')),
});

test('the relevant notes reach the actor and not the judge, and a replay does not read them', async ({
  agent,
  open,
  server,
}, testInfo) => {
  const knowledge = testInfo.outputPath('app.md');
  writeFileSync(knowledge, '# Drafts\nA draft is kept by the lowest button.\n# Billing\nInvoices come monthly.');
  server.scripts['Save the draft'] = saving();
  await open(SAVE);
  await agent.run('Save the draft', { knowledge });
  const [actor, judge] = server.requests.map(({ text }) => text);
  expect(actor).toContain('app.md › Drafts: "A draft is kept by the lowest button."');
  expect(actor).not.toContain('Invoices');
  expect(judge).not.toContain('lowest');
  expect(testInfo.annotations.at(-1).description).toMatch(/Notes that the model was given: \S*app.md › Drafts$/);

  writeFileSync(knowledge, Buffer.from([0xff, 0]));
  await open(SAVE);
  await agent.run('Save the draft', { knowledge });
  expect(agent.usage.calls).toBe(2);
});

test.describe('appNotes', () => {
  test.describe.configure({ mode: 'serial' });
  const notesOf = ({ project, workerIndex }) => `${project.outputDir}/app-notes-${workerIndex}.md`;
  test.use({ appNotes: ({}, use, testInfo) => use(notesOf(testInfo)) });

  test('a lesson waits for its test to pass', async ({ agent, open, server }, testInfo) => {
    server.scripts['Save the draft'] = saving('The editor keeps a draft only on Save.');
    await open(SAVE);
    await agent.run('Save the draft');
    expect(testInfo.annotations.at(-1).description).toContain('offered a lesson for appNotes: "The editor keeps');
    expect(existsSync(notesOf(testInfo))).toBe(false);
  });

  test('a later test is given the lesson', async ({ agent, open, server }) => {
    server.scripts['Save the draft'] = saving('This comes from a test that fails.');
    await open(SAVE);
    await agent.run('Save the draft');
    expect(server.requests[0].text).toContain('The editor keeps a draft only on Save.');
    test.fail();
    throw new Error('It fails after its goal.');
  });

  test('a test that failed has taught nothing', ({}, testInfo) => {
    expect(readFileSync(notesOf(testInfo), 'utf8').match(/^- .*/gm)).toEqual([
      '- The editor keeps a draft only on Save.',
    ]);
  });
});
