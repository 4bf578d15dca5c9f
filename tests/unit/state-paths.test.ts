import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { secret } from '../../dist/core/secret.js';
import { snapshot } from '../../dist/tasks/state/json.js';
import { select, without } from '../../dist/tasks/state/select.js';

const state = {
  cart: [
    { id: 'mug', quantity: 2, size: { name: 'L' } },
    { id: 7, quantity: 2, title: 'Eggs, a dozen' },
  ],
  users: { 'ada@example.com': { name: 'Ada', note: null }, 7: { name: 'Bond' } },
  tags: ['new', 'sale'],
  orders: [],
};

test('a path finds its value', () => {
  const found = {
    'cart[0].id': 'mug',
    'cart[-1].id': 7,
    'cart[id=7].title': 'Eggs, a dozen',
    'cart[ title = Eggs, a dozen ].id': 7,
    'cart[size.name="L"].id': 'mug',
    'cart[quantity=2][id=mug].size': { name: 'L' },
    'cart[*].quantity': [2, 2],
    'users.*.name': ['Bond', 'Ada'],
    'users["ada@example.com"].note': null,
    "users['ada@example.com'].name": 'Ada',
    'users[7].name': 'Bond',
    'users[name=Ada].note': null,
    'tags[=sale]': 'sale',
    'tags[{{at}}]': 'sale',
    'users.{{email}}.name': 'Ada',
    'users[{{email}}].name': 'Ada',
    'cart[title=Eggs, a {{amount}}].id': 7,
  };
  const slots = { at: 1, email: 'ada@example.com', amount: 'dozen' };
  expect(Object.fromEntries(Object.keys(found).map((path) => [path, select(state, path, slots)]))).toEqual(found);
});

test('a path with no value says where it stopped, and what is there', () => {
  const faults = {
    'crat[0]': 'the state has the keys "cart", "users", "tags", "orders", and no "crat". Did you mean "cart"?',
    'cart[id=pen]': 'cart is a list of 2 items, none with [id=pen]. The id of its items: "mug", 7.',
    'cart[id="7"]': 'matches nothing',
    'cart[2]': 'cart is a list of 2 items, and no [2].',
    'cart[-3]': 'and no [-3]',
    'cart[0].id.x': 'cart[0].id is a string.',
    'orders[*].id': 'orders is a list of 0 items.',
    'cart[*].title': 'does not match every item: cart[0] has the keys',
    'cart[quantity=2].id': 'is for one value, but its filter finds cart[0], cart[1].',
    'cart[id={{prodcut}}]': 'has the slot {{prodcut}}, which has no value. Did you mean "product"?',
    'cart[id={{toString}}]': 'which has no value',
    'cart[id={{list}}]': 'must be text, a number or a boolean',
  };
  for (const [path, fault] of Object.entries(faults))
    expect(() => select(state, path, { product: 'mug', list: [] }), path).toThrow(fault);
});

test('a path that cannot be read is refused', () => {
  const paths = [
    'cart[',
    'cart..id',
    '.cart',
    'cart.',
    'cart[]',
    'cart[id]',
    'cart[id!=a]',
    'cart[id==a]',
    'cart[id=]',
  ];
  for (const path of [...paths, 'cart[0]id', 'cart[id={{a b}}]', String.raw`cart["\q"]`, 'cart[quantity>=1]'])
    expect(() => select(state, path), path).toThrow(`The path ${path} cannot be read from`);
  expect(() => select(state, '')).toThrow('A path is empty');
});

test('a path reaches nothing that is inherited', () => {
  for (const path of ['constructor', '__proto__', 'cart.length', 'cart[constructor.name=Object]', 'tags[0].length'])
    expect(() => select(state, path), path).toThrow('matches nothing');
  expect(select(snapshot(JSON.parse('{"__proto__":{"a":1}}'), 'It'), '__proto__.a')).toBe(1);
});

test('the value of a slot is never syntax', () => {
  const pieces = fc.constantFrom('*', '.', '[', ']', '=', '"', "'", '\\', '{{x}}', '$&', '0', '-', ' ', 'a');
  const finds = fc.property(fc.array(pieces), (parts) => {
    const x = parts.join('');
    const data = { list: [{ id: 'other' }, { id: x, hit: 1 }], map: { other: 0, [x]: 1 } };
    for (const path of ['list[id={{x}}].hit', 'list[id="{{x}}"].hit', 'map.{{x}}', 'map[{{x}}]', 'map["{{x}}"]'])
      expect(select(data, path, { x })).toBe(1);
  });
  fc.assert(finds, { seed: 1, numRuns: 100 });
});

test('ignored paths are taken out of a copy', () => {
  expect(without(state, ['cart[*].quantity', 'cart[id=mug]', 'users', 'missing'])).toEqual({
    cart: [{ id: 7, title: 'Eggs, a dozen' }],
    tags: state.tags,
    orders: [],
  });
  expect(state.cart).toHaveLength(2);
});

test('a snapshot is a deep copy, and refuses what is not JSON', () => {
  expect(select(snapshot(state, 'It'), 'cart')).not.toBe(state.cart);
  const loop: Record<string, unknown> = {};
  loop.self = loop;
  const faults: [unknown, string][] = [
    [undefined, 'it is undefined'],
    [{ a: [new Map()] }, 'a[0] is an instance of Map'],
    [{ at: new Date() }, 'at is an instance of Date'],
    [{ n: NaN }, 'n is NaN'],
    [{ n: 1n }, 'n is a bigint'],
    [{ s: secret('a-snapshot-secret') }, 's is an instance of Secret'],
    [loop, 'self is a reference to an object around it'],
  ];
  for (const [value, fault] of faults) expect(() => snapshot(value, 'It')).toThrow(`It is not JSON: ${fault}.`);
});
