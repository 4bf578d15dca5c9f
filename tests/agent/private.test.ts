import { z } from 'zod';
import { blocked, done, found, no, on, right, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';
import { coloursOf } from './secret-cases.js';

const [FIRST, SECOND, THIRD] = ['5310 0274', '7788 1906', '6402 3351'];
const ANY_VALUE = /5310|7788|6402|1,?250/;
const STYLE = '<style>b { color: #0f0; font-size: 24px } h1 { color: #00f }</style>';
const row = ([number, balance]) =>
  `<li><p><b>${number}</b></p><p><b>${balance}</b></p><button onclick="out.textContent = 'Opened ${number}'">Open</button></li>`;
const accounts = (...rows) => `${STYLE}<h1>Accounts</h1><ul>${rows.map(row).join('')}</ul><p id="out"></p>`;
const TWO = accounts([FIRST, '$1,250.50'], [SECOND, '-$1,250.50']);
const digitsOf = ({ ref, text }) => ({ ref, value: Number(/\d{9}/.exec(text)[0]) });
const sentTo = ({ requests }) => requests.map(({ text }) => text.replace(/\d{9}/g, '')).join();

const MASK = { patterns: [/\d{4} \d{4}/y, /[\d,]+\.\d\d/g], ids: ['holder'] };

test.use({ mask: MASK });

test('a read returns true values, in a list and as numbers, with a model and without', async ({
  agent,
  open,
  server,
}) => {
  const output = z.array(z.object({ number: z.string().regex(/^\d{4} \d{4}$/), balance: z.number() }));
  server.scripts['The accounts'] = {
    reading(screen) {
      const balances = screen.all('text').filter(({ text }) => text.includes('$'));
      const numbers = screen.all('text "[#').map(({ ref, text }) => ({ ref, value: text }));
      return found(numbers.map((number, at) => ({ number, balance: digitsOf(balances[at]) })));
    },
  };
  await open(TWO);
  expect(await agent.read('The accounts', { output })).toEqual([
    { number: FIRST, balance: 1250.5 },
    { number: SECOND, balance: -1250.5 },
  ]);

  await open(accounts([THIRD, '-$7.25'], [FIRST, '$0.10'], [SECOND, '$3.00']));
  expect(await agent.read('The accounts', { output })).toEqual([
    { number: THIRD, balance: -7.25 },
    { number: FIRST, balance: 0.1 },
    { number: SECOND, balance: 3 },
  ]);
  expect(server.requests).toHaveLength(1);
  expect(sentTo(server)).not.toMatch(ANY_VALUE);
});

test('a var that is private finds its row, and so does another on replay', async ({ agent, open, server }) => {
  const standIn = ({ request }) => /\{\{account\}\} = "(.*)"/.exec(request.text)[1];
  server.scripts['Open {{account}}'] = {
    decision: (screen) => done(tap(screen.ref('button', `text "${standIn(screen)}"`), '{{account}}')),
    verdict: (screen) => yes(screen.cite('text "Opened', { text: 'Opened {{account}}' })),
  };
  await open(TWO);
  await agent.run('Open {{account}}', { vars: { account: SECOND } });
  await open(accounts([THIRD, '$1.00'], [FIRST, '$2.00'], [SECOND, '$3.00']));
  await agent.run('Open {{account}}', { vars: { account: FIRST } });

  expect(server.requests).toHaveLength(2);
  expect(sentTo(server)).not.toMatch(ANY_VALUE);
  await open(TWO.replace(`Opened ${SECOND}`, `Opened ${FIRST}`));
  const { message } = await failureOf(agent.run('Open {{account}}', { vars: { account: SECOND }, flows: 'replay' }));
  expect(message).toContain('Expected: text "Opened [#');
  expect(message.replace(/\d{9}|Flow:.*/g, '')).not.toMatch(ANY_VALUE);
});

test('a private var is typed and chosen as it is, but a stand-in from the screen is not', async ({
  agent,
  device,
  open,
  server,
}) => {
  server.scripts['Pay {{payee}} from {{account}}'] = {
    decision: (screen) =>
      done(type(screen.ref('field'), '{{payee}}'), on('choose', screen.ref('picker'), { option: '{{account}}' })),
    verdict: (screen) => yes(screen.cite('field'), screen.cite('picker')),
  };
  server.scripts['Copy the holder'] = {
    decision: (screen) =>
      screen.steps.length
        ? blocked('No.')
        : { ...done(type(screen.ref('field'), screen.find('text').text)), status: 'continue' },
  };
  await open(`<p id="holder">Ada Lovelace</p><input id="to" aria-label="To">
    <select id="from" aria-label="From"><option>${FIRST}<option>${SECOND}</select>`);

  await agent.run('Pay {{payee}} from {{account}}', { vars: { payee: THIRD, account: SECOND } });

  expect(await device.driver.execute('return [to.value, from.value]')).toEqual([THIRD, SECOND]);
  expect((await failureOf(agent.run('Copy the holder'))).message).toContain('only as a var of the goal');
  expect(sentTo(server)).not.toMatch(/Lovelace|5310|7788|6402/);
});

test('a denial fails on words that the mask hides, and does not give the rest away', async ({
  agent,
  open,
  server,
}) => {
  const [claim, vars] = ['a holder named {{name}}', { name: 'Byron' }];
  const holding = (holder) => `<h1>Accounts</h1><p id="holder">${holder}</p>`;
  server.scripts[claim] = { verdict: (screen) => ({ ...no(screen.cite('heading')), absent: ['{{name}}'] }) };
  await open(holding('Ada Lovelace'));
  await expect(agent).not.toSee(claim, { vars });

  await open(holding('Augusta Byron'));
  const { message } = await failureOf(expect(agent).not.toSee(claim, { vars, flows: 'replay', timeout: 200 }));

  expect(message).toContain('no "Byron"');
  expect(message).not.toContain('Augusta');
});

const JUDGED = { verdict: (screen) => ({ ...yes(screen.cite('heading')), basis: 'judgement' }) };

test.describe('with a key', () => {
  test.use({ mask: { ...MASK, key: 'heron key 51' } });

  test('a judgement is made again once a private value has changed', async ({ agent, open, server }) => {
    server.scripts['a tidy page'] = JUDGED;
    for (const [balance, calls] of [
      ['$1.00', 1],
      ['$1.00', 1],
      ['$1.01', 2],
    ]) {
      await open(accounts([FIRST, balance]));
      await expect(agent).toSee('a tidy page');
      expect(server.requests).toHaveLength(calls);
    }
    for (const { bytes } of server.requests.flatMap(({ pictures }) => pictures))
      expect(await coloursOf(bytes)).toEqual({ green: false, blue: true });
  });
});

test('without a key, what goes by a private value is not recorded, and a note says why', async ({
  agent,
  open,
  server,
}) => {
  server.scripts['a tidy page'] = JUDGED;
  server.scripts['an account'] = { verdict: (screen) => yes(screen.cite('text "[#')) };
  await open(accounts([FIRST, '$1.00']));

  for (const claim of ['a tidy page', 'an account', 'a tidy page', 'an account']) await expect(agent).toSee(claim);

  expect(server.requests).toHaveLength(4);
  expect(test.info().annotations.filter(({ description }) => description.includes('Set mask.key'))).toHaveLength(4);
});

test('a number is not worked out from stand-ins', async ({ agent, open, server }) => {
  const balances = (screen) => screen.all('text "$');
  server.scripts['The sum'] = {
    reading: (screen) =>
      found({ ref: null, value: balances(screen).reduce((sum, each) => sum + digitsOf(each).value, 0) }),
    check: (screen) => right(...balances(screen).map(({ ref, text }) => ({ ref, text }))),
  };
  await open(accounts([FIRST, '$1.00'], [SECOND, '$2.00']));

  expect((await failureOf(agent.read('The sum', { output: z.number() }))).message).toContain('from a private value');
});

test('a private value in the sentence is refused, and not quoted', async ({ agent }) => {
  const { name, message } = await failureOf(agent.run(`Open ${FIRST}`));

  expect([name, message]).toEqual(['ConfigError', expect.stringContaining('write {{account}}')]);
  expect(message).not.toContain(FIRST);
});
