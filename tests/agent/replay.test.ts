// What code handles by itself. The model records each goal once, and is not there afterwards.
import { alreadySo, done, next, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const strict = { flows: 'replay' };

const notes = (...names) =>
  `<h1>Notes</h1><ul>${names
    .map(
      (name, at) =>
        `<li id="note"><span>${name}</span><button id="delete-${at}" onclick="parentNode.remove()">Delete</button></li>`,
    )
    .join('')}</ul>`;
const DELETE = 'Delete {{note}}';
const deletion = {
  decision: (screen) => done(tap(screen.ref('button', 'text "Milk"'), '{{note}}')),
  verdict: (screen) => ({ ...yes(screen.cite('heading')), absent: ['{{note}}'] }),
};
const left = (device) =>
  device.driver.execute(`return [...document.querySelectorAll('li span')].map((each) => each.textContent)`);

test('deletes the right row after a reorder, and no row once it is gone or doubled', async ({
  agent,
  open,
  server,
  device,
}) => {
  server.scripts[DELETE] = deletion;
  const vars = { note: 'Milk' };
  await open(notes('Bread', 'Milk', 'Eggs'));
  await agent.run(DELETE, { vars });

  await open(notes('Milk', 'Eggs', 'Bread'));
  await agent.run(DELETE, { vars, ...strict });
  expect(await left(device)).toEqual(['Eggs', 'Bread']);

  await open(notes('Bread', 'Oat Milk', 'Eggs'));
  const gone = await failureOf(agent.run(DELETE, { vars, ...strict }));
  expect(gone.name).toBe('FlowError');
  expect(gone.message).toContain(
    'Expected: button "Delete" in "Milk"\nReceived: it is not on the page after 1 s\nNearest:  button "Delete" in "Oat Milk"',
  );
  expect(await left(device)).toHaveLength(3);

  await open(notes('Milk', 'Milk'));
  expect((await failureOf(agent.run(DELETE, { vars, ...strict }))).message).toContain('2 elements match it');
  expect(await left(device)).toHaveLength(2);
});

test.describe(() => {
  test.use({ actionTimeout: 60_000 });

  test('a goal that is given while the app is still blank is recorded from its first screen', async ({
    agent,
    open,
    server,
    device,
  }) => {
    server.scripts[DELETE] = deletion;
    const vars = { note: 'Milk' };
    await open(
      `<main hidden>${notes('Bread', 'Milk')}</main><script>setTimeout(() => (document.querySelector('main').hidden = false), 2500)</script>`,
    );
    await agent.run(DELETE, { vars });

    await open(notes('Milk', 'Eggs'));
    await agent.run(DELETE, { vars, ...strict });
    expect(await left(device)).toEqual(['Eggs']);
  });
});

test('a removal does not pass on a screen that crashed, or under a dialog', async ({ agent, open, server }) => {
  server.scripts[DELETE] = deletion;
  const vars = { note: 'Milk' };
  await open(notes('Bread', 'Milk'));
  await agent.run(DELETE, { vars });

  for (const fault of [`document.body.innerHTML = ''`, 'd.showModal()']) {
    await open(
      `${notes('Bread', 'Milk').replaceAll('parentNode.remove()', fault)}<dialog id="d" aria-label="Sorry">Try later</dialog>`,
    );
    expect((await failureOf(agent.run(DELETE, { vars, ...strict }))).message).toContain(
      'Expected: button "Delete" in "Milk" to go',
    );
  }
});

test('an id that is an index does not make another item a renamed one', async ({ agent, open, server }) => {
  const todos = (...names) =>
    `<h1>To do</h1><ul>${names.map((name, at) => `<li><label><input type="checkbox" id="todo-${at}">${name}</label></li>`).join('')}</ul>`;
  server.scripts['Tick Buy milk'] = {
    decision: (screen) => done(tap(screen.ref('checkbox'))),
    verdict: (screen) => yes(screen.cite('checkbox')),
  };
  await open(todos('Buy milk', 'Walk dog'));
  await agent.run('Tick Buy milk');

  await open(todos('Walk dog'));
  expect((await failureOf(agent.run('Tick Buy milk', strict))).message).toContain(
    'Nearest:  checkbox "Walk dog" (off)',
  );
});

test('a wildcard takes any order number, but not a failure', async ({ agent, open, server }) => {
  const page = (result) => `<h1 id="t">Checkout</h1><button onclick="t.textContent = 'Order ${result}'">Pay</button>`;
  server.scripts.Pay = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('heading', { text: 'Order {{*}}' })),
  };
  await open(page('A7K2QX'));
  await agent.run('Pay');

  await open(page('ZZ9'));
  expect(await agent.run('Pay', strict)).toBe('Order ZZ9');
  for (const result of ['failed', 'undefined']) {
    await open(page(result));
    expect((await failureOf(agent.run('Pay', strict))).message).toContain(`Received: heading "Order ${result}"`);
  }
});

test('a tap that was lost while recording is replayed once, and a change to another field is its effect', async ({
  agent,
  open,
  server,
}) => {
  const page = (onTap) =>
    `<h1>Mug</h1><input id="q" aria-label="Quantity" value="1"><button onclick="${onTap}">Plus</button>`;
  server.scripts['Add one'] = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('field', { text: '{{*}}' })),
  };
  await open(page('if (window.awake) q.value++; window.awake = true'));
  await agent.run('Add one');

  await open(page('q.value++'));
  await agent.run('Add one', strict);
  expect(agent.usage.steps).toBe(3);
  await open(page(''));
  expect((await failureOf(agent.run('Add one', strict))).message).toContain('Expected: field "Quantity" to change');
});

for (const [kind, show] of Object.entries({
  'is made anew': `document.querySelector('[role=status]')?.remove(); document.body.insertAdjacentHTML('beforeend', TOAST.replace('<p', '<p id=toast-' + n.textContent));`,
  'is used again': `if (!document.querySelector('[role=status]')) document.body.insertAdjacentHTML('beforeend', TOAST);`,
})) {
  test(`an earlier toast with the same words does not count, where its element ${kind}`, async ({
    agent,
    open,
    server,
  }) => {
    const page = (toasts) => `<h1>Tea</h1><p>Cups: <b id="n">0</b></p><button onclick="add()">Add</button><script>
      const TOAST = '<p role="status" style="position: fixed; bottom: 20px; background: #eee">Added</p>'; let timer;
      function add() { if (++n.textContent > ${toasts}) return; ${show}
        clearTimeout(timer); timer = setTimeout(() => document.querySelector('[role=status]').remove(), 2000) }</script>`;
    server.scripts.Add = {
      decision: (screen) => done(tap(screen.ref('button'))),
      verdict: (screen) => yes(screen.cite('toast')),
    };
    await open(page(9));
    await agent.run('Add');

    await open(page(2));
    await agent.run('Add', strict);
    await agent.run('Add', strict);
    expect((await failureOf(agent.run('Add', strict))).message).toContain('Expected: toast "Added"');
  });
}

test('a goal that asks for a place takes whatever is there', async ({ agent, open, server }) => {
  const results = (...names) =>
    `<h1 id="t">Results</h1><ul id="u">${names
      .map(
        (name) =>
          `<li><a href="#" onclick="t.textContent = '${name}'; u.outerHTML = '<button>Buy</button>'">${name}</a></li>`,
      )
      .join('')}</ul>`;
  server.scripts['Open the first result'] = {
    decision: (screen) => done(tap(screen.ref('link'), 'position')),
    verdict: (screen) => yes(screen.cite('heading', { text: '{{*}}' }), screen.cite('button')),
  };
  await open(results('Tea', 'Cake'));
  await agent.run('Open the first result');

  await open(results('Soup', 'Tea'));
  expect(await agent.run('Open the first result', strict)).toBe('Soup\nBuy');
});

test('a value that is also on the screen by chance does not corrupt the route', async ({ agent, open, server }) => {
  const goal = 'Name the list {{name}}, with {{count}} seats';
  const html = `<h1 id="t">Step 1</h1><div id="f"><input id="a" aria-label="Name"><input id="b" aria-label="Seats 1 to 9">
    <button onclick="t.textContent = 'Cart'; f.innerHTML = '<p>' + a.value + ' seats ' + b.value + '</p><p>Page 1</p>'">Cart</button></div>`;
  server.scripts[goal] = {
    decision: (screen) =>
      done(
        type(screen.ref('field "Name"'), '{{name}}'),
        type(screen.ref('field "Seats'), '{{count}}'),
        tap(screen.ref('button')),
      ),
    verdict: (screen) =>
      yes(screen.cite('heading'), screen.cite('text "Cart seats', { text: '{{name}} seats {{count}}' })),
  };
  await open(html);
  await agent.run(goal, { vars: { name: 'Cart', count: 1 } });

  await open(html);
  expect(await agent.run(goal, { vars: { name: 'Party', count: 7 }, ...strict })).toBe('Cart\nParty seats 7');
});

test('a var that no step uses, and the state of a switch, each make another start', async ({ agent, open, server }) => {
  const goal = 'Set the count to {{count}} and turn sound on';
  const html = (sound) => `<h1>Options</h1><p>Count: <b id="n">0</b></p><button onclick="n.textContent++">More</button>
    <label><input type="checkbox" role="switch" ${sound}> Sound</label>`;
  server.scripts[goal] = {
    decision(screen) {
      const taps = Array(Number(/count\}\} = "(\d)"/.exec(screen.request.text)![1])).fill(tap(screen.ref('button')));
      return done(...taps, ...(screen.has('switch "Sound" (off)') ? [tap(screen.ref('switch'))] : []));
    },
    verdict: (screen) => yes(screen.cite('text "Count', { text: 'Count: {{count}}' }), screen.cite('switch')),
  };
  for (const options of [{}, strict]) {
    for (const [count, sound] of [
      [1, ''],
      [2, ''],
      [1, 'checked'],
    ]) {
      await open(html(sound));
      expect(await agent.run(goal, { vars: { count }, ...options })).toBe(`Count: ${count}\nSound`);
    }
  }
  expect(agent.usage.calls).toBe(6);
});

const form = ({
  button = '<button id="save" onclick="save()">Save</button>',
  also = '',
  extra = '',
} = {}) => `<h1>Profile</h1>
  <input id="mail" aria-label="Email">${button}<p id="out"></p><p id="clock"></p>${extra}
  <script>function save() { out.textContent = 'Saved ' + mail.value + ' as #' + Math.floor(Math.random() * 1e6); ${also} }
  setInterval(() => (clock.textContent = new Date().toISOString().slice(11, 19)), 1000)</script>`;
const SAVE = 'Save {{email}}';
const vars = { email: 'ada@example.com' };

test.describe('a recorded form', () => {
  test.beforeEach(async ({ agent, open, server }) => {
    server.scripts[SAVE] = {
      decision: (screen) => done(type(screen.ref('field'), '{{email}}'), tap(screen.ref('button'))),
      verdict: (screen) => yes(screen.cite('text "Saved', { text: 'Saved {{email}} as #{{*}}' })),
    };
    await open(form());
    await agent.run(SAVE, { vars });
  });

  test('replays with another email, order number and time, a new id, or below the fold', async ({ agent, open }) => {
    for (const button of [
      undefined,
      '<button id="other" onclick="save()">Save</button>',
      '<p style="height: 1500px"></p><button onclick="save()">Save</button>',
    ]) {
      await open(form({ button }));
      expect(await agent.run(SAVE, { vars: { email: 'grace@example.org' }, ...strict })).toMatch(
        /^Saved grace@example.org as #\d+$/,
      );
    }
    expect(test.info().annotations).toEqual([]);
  });

  test.describe(() => {
    test.use({ actionTimeout: 0 });

    test('waits for a target that comes after three seconds, or is covered or moving, and reports no heal', async ({
      agent,
      open,
    }) => {
      const button = (style) => `<button id="b" style="${style}" onclick="save()">Save</button>`;
      for (const page of [
        { button: button('display: none'), extra: `<script>setTimeout(() => (b.style.display = ''), 3000)</script>` },
        {
          extra: `<div id="c" style="position: fixed; inset: 60px 0 auto 230px; height: 100px; background: #ccc">Hello</div><script>setTimeout(() => c.remove(), 1500)</script>`,
        },
        {
          button: button('animation: fall 1.5s'),
          extra: '<style>@keyframes fall { from { translate: 0 700px } }</style>',
        },
      ]) {
        await open(form(page));
        expect(await agent.run(SAVE, { vars, ...strict })).toContain('Saved');
      }
      expect(test.info().annotations).toEqual([]);
    });
  });

  test('finds a renamed button by its id, and reports the heal', async ({ agent, open }) => {
    await open(form({ button: '<button id="save" onclick="save()">Keep</button>' }));
    await agent.run(SAVE, { vars, ...strict });

    expect(test.info().annotations).toMatchObject([
      { type: 'healed', description: 'Save ada@example.com: button "Save" is now button "Keep"' },
    ]);
  });

  test('fails on swapped labels, a number that came into the name, a disabled button, and an invisible overlay', async ({
    agent,
    open,
  }) => {
    for (const [button, received] of [
      [
        '<button id="save" onclick="save()">Erase</button><button id="erase" onclick="save()">Save</button>',
        'its name is now on another control',
      ],
      ['<button id="save" onclick="save()">Save for $5</button>', 'it is not on the page'],
      ['<button id="save" disabled>Save</button>', 'it is still disabled'],
      ['<button onclick="save()">Save</button><div style="position: fixed; inset: 0"></div>', 'it is still covered'],
    ]) {
      await open(form({ button }));
      expect((await failureOf(agent.run(SAVE, { vars, ...strict }))).message).toContain(`Received: ${received}`);
    }
  });

  test('fails when an error or an invalid field comes beside the success, and asks no model', async ({
    agent,
    open,
  }) => {
    for (const [also, received] of [
      [`out.insertAdjacentHTML('afterend', '<p role=alert>Card declined</p>')`, 'alert "Card declined"'],
      [`out.insertAdjacentHTML('afterend', '<p>Something went wrong</p>')`, 'text "Something went wrong"'],
      [`mail.ariaInvalid = 'true'`, 'field "Email" (value "ada@example.com", invalid)'],
    ]) {
      await open(form({ also }));
      expect((await failureOf(agent.run(SAVE, { vars }))).message).toContain(
        `Expected: no new message\nReceived: ${received}`,
      );
    }
    expect(agent.usage.calls).toBe(2);
  });
});

test('a total that a step changes is checked even where it is far from the button', async ({ agent, open, server }) => {
  const page = (gap, add) =>
    `<h1>Tip</h1><button onclick="${add}">More</button><p style="height: ${gap}px"></p><p>Total: $<b id="n">5</b></p>`;
  server.scripts['Tip more'] = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('text "Total', { text: 'Total: {{*}}' })),
  };
  await open(page(0, 'n.textContent++'));
  await agent.run('Tip more');

  await open(page(1500, 'n.textContent++'));
  expect(await agent.run('Tip more', strict)).toBe('Total: $6');
  await open(page(1500, ''));
  expect((await failureOf(agent.run('Tip more', strict))).message).toContain(
    'Expected: text "Total: ${{#}}" to change',
  );
});

test.describe('a prompt', () => {
  const app = (when, words = 'Enjoying the app?') => `<h1 id="t">Home</h1>
    <button onclick="t.textContent = 'Inbox'; this.remove(); r.hidden = false; ${when === 'later' ? 'd.showModal()' : ''}">Inbox</button>
    <button id="r" hidden onclick="t.textContent = 'All read'">Mark as read</button>
    <dialog id="d" aria-label="${words}"><p>${words}</p><button onclick="d.close()">Not now</button></dialog>
    <script>${when === 'first' ? 'd.showModal()' : ''}</script>`;
  const reading = {
    decision(screen) {
      if (screen.has('dialog')) return next(tap(screen.ref('button "Not now"'), 'interruption'));
      return screen.has('heading "Home"') ? next(tap(screen.ref('button'))) : done(tap(screen.ref('button')));
    },
    verdict: (screen) => yes(screen.cite('heading')),
  };

  for (const recorded of ['first', 'later']) {
    test(`that came ${recorded} when recording may be absent, or come at another step, in any goal`, async ({
      agent,
      open,
      server,
    }) => {
      Object.assign(server.scripts, { 'Clear my mail': reading, 'Read everything': reading });
      await open(app('never'));
      await agent.run('Read everything');
      await open(app(recorded));
      await agent.run('Clear my mail');

      for (const when of ['never', 'first', 'later']) {
        for (const goal of ['Clear my mail', 'Read everything']) {
          await open(app(when));
          expect(await agent.run(goal, strict)).toBe('All read');
        }
      }
    });
  }

  test('that reports an error is never learnt as an interruption', async ({ agent, open, server }) => {
    Object.assign(server.scripts, { 'Clear my mail': reading, 'Read everything': reading });
    await open(app('never'));
    await agent.run('Read everything');
    await open(app('later', 'Sync failed'));
    await agent.run('Clear my mail');

    await open(app('later', 'Sync failed'));
    expect((await failureOf(agent.run('Read everything', strict))).message).toContain('Sync failed');
  });
});

test('a goal that needs no step is proved on what the spec has just done to the app', async ({
  agent,
  device,
  open,
  server,
}) => {
  server.scripts['Turn the light on'] = {
    decision: () => done(),
    verdict: (screen) => alreadySo(screen.cite('text "Lit"')),
  };
  await open('<h1>Lamp</h1><p id="lamp">Lit</p>');
  await agent.run('Turn the light on');
  await agent.run('Turn the light on', { flows: 'replay' });

  await device.driver.execute('lamp.textContent = "Dark"');

  expect((await failureOf(agent.run('Turn the light on', { flows: 'replay' }))).message).toContain('text "Lit"');
});

test('a message in plain text that goes by itself is waited out before the step that brings it again', async ({
  agent,
  open,
  server,
}) => {
  server.scripts['Ring'] = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('text "Ringing"')),
  };
  const bell = `<h1>Door</h1><button onclick="out.textContent = 'Ringing'">Ring</button>`;
  await open(`${bell}<p id="out"></p>`);
  await agent.run('Ring');

  await open(`${bell}<p id="out">Ringing</p><script>setTimeout(() => (out.textContent = ''), 600)</script>`);

  expect(await agent.run('Ring', { flows: 'replay' })).toBe('Ringing');
});
