import { done, next, on, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const STATUS = '<p id="out">Idle</p><script>const say = (text) => (out.textContent = text)</script>';
const many = (count, item) => Array.from({ length: count }, (_, at) => item(at + 1)).join('');

/** Each case is a page that says "Worked" once the action has been done for real. */
const CASES = {
  'a double tap': {
    html: `<button ondblclick="say('Worked')">Photo</button>`,
    actions: (screen) => [on('doubleTap', screen.ref('button'))],
  },
  'a long press': {
    html: `<button onpointerdown="t = setTimeout(() => say('Worked'), 450)" onpointerup="clearTimeout(t)">Photo</button>`,
    actions: (screen) => [on('longPress', screen.ref('button'))],
  },
  'text in any script, typed into a field with a hint and sent with Enter': {
    html: `<form onsubmit="if (f.value === 'Wünderbar 中文 💰 %s') say('Worked'); return false">
      <input id="f" aria-label="Name" placeholder="Your name" value="old"></form>`,
    actions: (screen) => [type(screen.ref('field'), 'Wünderbar 中文 💰 %s'), { do: 'press', key: 'enter' }],
  },
  'clearing a field': {
    html: `<label>Name <input value="old" oninput="if (!value) say('Worked')"></label>`,
    actions: (screen) => [on('clear', screen.ref('field'))],
  },
  'a choice in a native picker': {
    html: `<label>Size <select onchange="if (value === 'Large') say('Worked')"><option>Small<option>Large</select></label>`,
    actions: (screen) => [on('choose', screen.ref('picker'), { option: 'large' })],
  },
  'a choice in a picker that opens a list': {
    html: `<button role="combobox" aria-label="Size" onclick="sizes.hidden = false">Small</button>
      <div id="sizes" role="listbox" hidden><p role="option">Medium</p>
      <p role="option" onclick="sizes.hidden = true; say('Worked')">Large</p></div>`,
    actions: (screen) => [on('choose', screen.ref('picker'), { option: 'Large' })],
  },
  'a slider': {
    html: `<label>Volume <input type="range" min="0" max="50" value="5" oninput="say(value === '37' ? 'Worked' : 'Idle')"></label>`,
    actions: (screen) => [on('slide', screen.ref('slider'), { value: '37' })],
  },
  'a swipe on a row': {
    html: `<ul>${many(
      3,
      (n) => `<li ontouchstart="from = event.touches[0].clientX"
      ontouchend="if (${n} === 2 && from - event.changedTouches[0].clientX > 150) say('Worked')">Note ${n}</li>`,
    )}</ul>`,
    actions: (screen) => [on('swipe', screen.ref('text "Note 2"'), { direction: 'left' })],
  },
  'a drag from one element to another': {
    html: `<p style="touch-action: none" ontouchend="const { clientX, clientY } = event.changedTouches[0];
      if (document.elementFromPoint(clientX, clientY) === bin) say('Worked')">Card</p><p id="bin" style="margin-top: 200px">Bin</p>`,
    actions: (screen) => [on('drag', screen.ref('text "Card"'), { to: screen.ref('text "Bin"') })],
  },
  'going back': {
    html: `<button onclick="history.pushState(1, ''); say('Inside')">More</button><script>onpopstate = () => say('Worked')</script>`,
    actions: (screen) => [tap(screen.ref('button')), { do: 'back' }],
  },
  'going home and opening the app again': {
    html: `<script>document.onvisibilitychange = () => document.hidden && say('Worked')</script>`,
    actions: () => [{ do: 'home' }, { do: 'open', address: '' }],
  },
  'opening a link': {
    html: `<script>if (location.search === '?promo') say('Worked')</script>`,
    actions: () => [{ do: 'open', address: '/?promo' }],
    instructions: 'The link is /?promo',
  },
  'a tap by point on a canvas': {
    html: `<canvas id="c" width="300" height="300" style="position: fixed; left: 0; top: 100px"
      onclick="if (event.offsetX > 200) say('Worked')"></canvas>
      <script>c.getContext('2d').fillRect(location.search ? 0 : 200, 0, 100, 100)</script>`,
    actions: () => [{ do: 'tapAt', x: 250, y: 150 }],
  },
};

const verdict = (screen) => yes(screen.cite('text "Worked"'));

for (const [name, { html, actions, instructions }] of Object.entries(CASES)) {
  test(`does and replays ${name}`, async ({ agent, open, server }) => {
    server.scripts['Do it'] = { decision: (screen) => done(...actions(screen)), verdict };
    await open(`<h1>Try</h1>${STATUS}${html}`);
    expect(await agent.run('Do it', { instructions })).toBe('Worked');

    await open(`<h1>Try</h1>${STATUS}${html}`);
    expect(await agent.run('Do it', { flows: 'replay' })).toBe('Worked');
    expect(agent.usage.calls).toBe(2);
  });
}

test('a tap by point is not replayed where the picture has changed', async ({ agent, open, server }) => {
  const { html, actions } = CASES['a tap by point on a canvas'];
  server.scripts['Do it'] = { decision: () => done(...actions()), verdict };
  await open(`<h1>Try</h1>${STATUS}${html}`);
  await agent.run('Do it');
  expect(server.requests[0].pictures).toMatchObject([{ width: 390, height: 844 }]);

  await open(`<h1>Try</h1>${STATUS}${html}`, '?moved');
  expect((await failureOf(agent.run('Do it'))).message).toContain('Nothing was tapped');
});

test('scrolls and waits as the model says, and a replay does both by itself', async ({ agent, open, server }) => {
  const html = (rows) => `<h1>Notes</h1><ul>${many(rows, (n) => `<li>Note ${n}</li>`)}</ul>
    <button onclick="setTimeout(() => say('Worked'), ${rows === 60 ? 3200 : 100})">Finish</button>${STATUS}`;
  const turns = [
    () => next(on('scroll', null, { direction: 'down' })),
    () => next({ do: 'scrollTo', text: 'Idle' }),
    (screen) => next(tap(screen.ref('button "Finish"'))),
    () => done({ do: 'wait' }),
  ];
  server.scripts['Finish'] = {
    decision: (screen) => (screen.has('text "Worked"') ? done() : turns[screen.steps.length](screen)),
    verdict,
  };
  await open(html(60));
  await agent.run('Finish');
  const { steps } = agent.usage;

  await open(html(90));
  expect(await agent.run('Finish', { flows: 'replay' })).toBe('Worked');
  expect(agent.usage.steps - steps).toBe(1);
});

test('tells the model when a field holds other text than was typed', async ({ agent, open, server }) => {
  server.scripts['Enter the code'] = {
    decision: (screen) => (screen.steps.length ? done() : next(type(screen.ref('field'), 'abcdef'))),
    verdict: (screen) => yes(screen.cite('field')),
  };
  await open('<h1>Code</h1><input placeholder="Code" oninput="value = value.slice(0, 4)">');
  await agent.run('Enter the code');

  expect(server.requests[0].text).toContain('field "Code" (value "")');
  expect(server.requests[1].text).toContain('the field holds "abcd", not "abcdef"');
});
