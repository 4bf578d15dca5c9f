# These start on a page that links to the two apps.
- name: both-shopping-list
  templates:
    - >-
      In Todos, some open todos say what to buy. Add one of each to my cart in Corner Shop, and then tick those todos
      off. Do not check out
    - >-
      Put what my Todos list still tells me to buy into the Corner Shop cart, one of each, without checking out. Then
      mark those todos as done
  setup:
    add:
      todos:
        - { id: 20, title: Buy a Green Plate, completed: false }
        - { id: 21, title: Buy a Red Kettle, completed: true }
        - { id: 22, title: Buy a Pepper Mill, completed: false }
  criteria:
    shop.cart[id=green-plate].quantity: 1
    shop.cart[id=pepper-mill].quantity: 1
    todos[id=20].completed: true
    todos[id=22].completed: true
  expectedChanges: ['shop.cart[id=green-plate]', 'shop.cart[id=pepper-mill]']
  apps: [todos, shop]
  composition: transfer
  difficulty: L4
  capabilities: [remember, switch-app, search]
  maxSteps: 20
  start: ./start.json
  cases:
    - passes: both are in the cart, and ticked
      set: &ticked { 'todos[id=20].completed': true, 'todos[id=22].completed': true }
      add: &bought
        shop.cart: [{ id: green-plate, quantity: 1 }, { id: pepper-mill, quantity: 1 }]
    - fails: the todos stay open
      add: *bought
    - fails: what was already bought is added too
      set: *ticked
      add:
        shop.cart: [{ id: green-plate, quantity: 1 }, { id: pepper-mill, quantity: 1 }, { id: red-kettle, quantity: 1 }]

- name: both-chase-orders
  templates:
    - >-
      For each of my Corner Shop orders that is still being processed, add a todo in Todos that reads "{{verb}} order"
      and its number, such as "{{verb}} order 12345"
    - >-
      Which of my orders in Corner Shop are still processing? Give each a todo in Todos, in the form
      "{{verb}} order 12345"
  parameters:
    verb: { type: string, values: [Chase, Track, Ask about] }
  criteria:
    todos[title={{verb}} order 10655]: { count: 1 }
    todos[title={{verb}} order 10618]: { count: 1 }
    todos[title={{verb}} order 10655].completed: false
    todos[title={{verb}} order 10618].completed: false
  apps: [shop, todos]
  composition: transfer
  difficulty: L4
  capabilities: [remember, switch-app, type]
  maxSteps: 18
  start: ./start.json
  cases:
    - passes: each has its todo
      add:
        todos:
          - &first { id: 90, title: '{{verb}} order 10655', completed: false }
          - &second { id: 91, title: '{{verb}} order 10618', completed: false }
    - fails: one is missed
      add: { todos: [*first] }
    - fails: the shipped order gets one too
      add: { todos: [*first, *second, { id: 92, title: '{{verb}} order 10482', completed: false }] }
