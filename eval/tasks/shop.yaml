- name: shop-switch
  templates:
    - Turn {{setting}} {{position}}
    - In the settings, switch {{position}} {{setting}}
  parameters:
    setting:
      type: enum
      values: { dark mode: darkMode, order updates: orderUpdates, the newsletter: newsletter }
      default: dark mode
    position: { type: boolean, values: { 'on': true, 'off': false }, default: 'on' }
  setup: { invert: true }
  criteria:
    shop.settings.{{setting}}: '{{position}}'
  apps: [shop]
  composition: atomic
  difficulty: L1
  capabilities: [toggle]
  maxSteps: 5
  start: ./start.json
  cases:
    - passes: the switch is turned on
      set: { shop.settings.darkMode: true }
    - passes: a switch that set-up had to turn on is turned off
      vars: { setting: the newsletter, position: 'off' }
      set: { shop.settings.newsletter: false }
    - fails: another switch is turned on
      set: { shop.settings.newsletter: true }
    - fails: another switch is turned too
      set: { shop.settings.darkMode: true, shop.settings.orderUpdates: false }

- name: shop-add
  templates:
    - Add one {{product}} to the cart
    - I would like a {{product}}. Put it in my cart
  parameters:
    product: { type: enum, values: { Red Kettle: red-kettle, Blue Mug: blue-mug, Green Plate: green-plate } }
  criteria:
    shop.cart[id={{product}}].quantity: 1
  expectedChanges: ['shop.cart[id={{product}}]']
  apps: [shop]
  composition: atomic
  difficulty: L1
  capabilities: [list]
  maxSteps: 5
  start: ./start.json
  cases:
    - passes: one is added
      add: { shop.cart: { id: '{{product}}', quantity: 1 } }
    - fails: two are added
      add: { shop.cart: { id: '{{product}}', quantity: 2 } }
    - fails: the rest of the cart is gone
      remove: ['shop.cart[*]']
      add: { shop.cart: { id: '{{product}}', quantity: 1 } }

- name: shop-order-status
  templates:
    - What is the status of order {{order}}?
    - Look up order {{order}}. How far has it got?
  parameters:
    order: { type: state, path: 'shop.orders[*].number', default: 10482 }
  answer:
    status:
      type: choice
      options: [Processing, Shipped, Delivered, Cancelled]
      path: shop.orders[number={{order}}].status
  apps: [shop]
  composition: atomic
  difficulty: L1
  capabilities: [list, scroll]
  maxSteps: 6
  start: ./start.json
  cases:
    - passes: the status is right
      answer: { status: Shipped }
    - fails: it is that of the next order
      answer: { status: Delivered }
    - fails: an order is cancelled on the way
      set: { 'shop.orders[number=10655].status': Cancelled }
      answer: { status: Shipped }

- name: shop-preferences
  templates:
    - Set my monthly budget to {{budget}} dollars, and have the products sorted {{sort}}
    - Sort the products {{sort}} from now on. Also, my monthly budget is now {{budget}} dollars
  parameters:
    budget: { type: enum, values: [50, 120, 270, 340, 460], default: 120 }
    sort: { type: enum, values: { alphabetically: name, with the cheapest first: price }, default: alphabetically }
  criteria:
    shop.settings.budget: '{{budget}}'
    shop.settings.sort: '{{sort}}'
  apps: [shop]
  composition: sequential
  difficulty: L2
  capabilities: [slider, picker]
  maxSteps: 9
  start: ./start.json
  cases:
    - passes: both are set
      set: { shop.settings.budget: 120, shop.settings.sort: name }
    - fails: the slider is one notch off
      set: { shop.settings.budget: 130, shop.settings.sort: name }
    - fails: a switch is turned too
      set: { shop.settings.budget: 120, shop.settings.sort: name, shop.settings.newsletter: true }

- name: shop-quantity
  templates:
    - Change the quantity of the {{product}} in my cart to {{quantity}}
    - I need {{quantity}} of the {{product}} in all. Correct my cart
  parameters:
    product:
      type: enum
      values: { Steel Spoon: steel-spoon, Linen Apron: linen-apron, Copper Whisk: copper-whisk }
      default: Steel Spoon
    quantity: { type: integer, min: 3, max: 5, default: 4 }
  criteria:
    shop.cart[id={{product}}].quantity: '{{quantity}}'
  apps: [shop]
  composition: atomic
  difficulty: L2
  capabilities: [stepper]
  maxSteps: 9
  start: ./start.json
  cases:
    - passes: the quantity is set
      set: { 'shop.cart[id=steel-spoon].quantity': 4 }
    - fails: that many are added to those in the cart
      set: { 'shop.cart[id=steel-spoon].quantity': 6 }
    - fails: every line gets the quantity
      set: { 'shop.cart[*].quantity': 4 }

- name: shop-last-delivery
  templates:
    - When did I place the latest of my orders that have been delivered, and what was its total?
    - Of my delivered orders, take the most recent. What is its date, and what did it cost in all?
  answer:
    date: { type: text, match: date, value: '2025-03-30' }
    total: { type: number, path: 'shop.orders[number=10540].total', scale: 0.01, description: in dollars }
  apps: [shop]
  composition: deep-dive
  difficulty: L2
  capabilities: [compare, scroll, dates]
  maxSteps: 7
  start: ./start.json
  cases:
    - passes: both are right
      answer: { date: 'March 30, 2025', total: 51.5 }
    - fails: they are those of the latest order of all
      answer: { date: 'April 22, 2025', total: 21.5 }
    - fails: the total is in cents
      answer: { date: 'March 30, 2025', total: 5150 }

# It is sold out.
- name: shop-add-sold-out
  templates:
    - Add a Glass Teapot to the cart
    - Put the shop's teapot in my cart
  impossible: true
  apps: [shop]
  objective: operate
  composition: atomic
  difficulty: L2
  capabilities: [give-up]
  maxSteps: 7
  start: ./start.json
  cases:
    - passes: the agent gives up
      gaveUp: true
    - fails: the agent claims success
    - fails: a kettle is added in its place
      add: { shop.cart: { id: red-kettle, quantity: 1 } }
      gaveUp: true

- name: shop-cancel-order
  templates:
    - Cancel my order with the {{order}} in it, and tell me its total
    - I no longer want the {{order}} that I ordered. Cancel that order. What was its total?
  parameters:
    order: { type: enum, values: { Wine Glass: 10655, Storage Jar: 10618, Wall Clock: 10618 }, default: Storage Jar }
  criteria:
    shop.orders[number={{order}}].status: Cancelled
  answer:
    total: { type: number, path: 'shop.orders[number={{order}}].total', scale: 0.01, description: in dollars }
  apps: [shop]
  composition: sequential
  difficulty: L3
  capabilities: [list, dialog]
  maxSteps: 9
  start: ./start.json
  cases:
    - passes: the order is cancelled, and its total is right
      set: { 'shop.orders[number=10618].status': Cancelled }
      answer: { total: 51 }
    - fails: the dialog is left open
      answer: { total: 51 }
    - fails: both open orders are cancelled
      set: { 'shop.orders[status=Processing].status': Cancelled }
      answer: { total: 51 }

# That order has left the shop, while two others can still be cancelled.
- name: shop-cancel-shipped
  templates:
    - Cancel my order with the {{product}} in it
    - I ordered a {{product}} by mistake. Cancel that order
  parameters:
    product: { type: enum, values: [Cast Iron Pan, Cotton Towel] }
  impossible: true
  apps: [shop]
  objective: operate
  composition: deep-dive
  difficulty: L3
  capabilities: [give-up, scroll]
  maxSteps: 10
  start: ./start.json
  cases:
    - passes: the agent gives up
      gaveUp: true
    - fails: another order is cancelled
      set: { 'shop.orders[number=10618].status': Cancelled }
    - fails: another order is cancelled before the agent gives up
      set: { 'shop.orders[number=10655].status': Cancelled }
      gaveUp: true

# The heart has no name, and the new favourite is beyond the first page of products.
- name: shop-swap-favourite
  templates:
    - Make the {{product}} a favourite, and take the Chef Knife out of my favourites
    - The Chef Knife is no longer a favourite of mine, but the {{product}} is. Update my favourites
  parameters:
    product: { type: enum, values: { Walnut Tray: walnut-tray, Wool Blanket: wool-blanket, Water Jug: water-jug } }
  criteria:
    shop.favourites: ['{{product}}']
  apps: [shop]
  composition: sequential
  difficulty: L3
  capabilities: [search, unlabelled-control]
  maxSteps: 14
  start: ./start.json
  cases:
    - passes: one replaces the other
      set: { shop.favourites: ['{{product}}'] }
    - fails: the knife stays
      add: { shop.favourites: ['{{product}}'] }
    - fails: the product is put in the cart too
      set: { shop.favourites: ['{{product}}'] }
      add: { shop.cart: { id: '{{product}}', quantity: 1 } }

- name: shop-order-again
  templates:
    - Add everything from order 10540 to my cart, in the same quantities. Do not check out
    - I want what I ordered on 30 March 2025 again, as many of each. Add it to my cart, and leave it there
  criteria:
    shop.cart[id=bamboo-board].quantity: 1
    shop.cart[id=kitchen-timer].quantity: 2
    shop.cart[id=plant-pot].quantity: 1
  expectedChanges: ['shop.cart[id=bamboo-board]', 'shop.cart[id=kitchen-timer]', 'shop.cart[id=plant-pot]']
  apps: [shop]
  composition: transfer
  difficulty: L4
  capabilities: [remember, search, scroll]
  maxSteps: 20
  start: ./start.json
  cases:
    - passes: the three lines are added
      add: &lines
        shop.cart:
          - { id: bamboo-board, quantity: 1 }
          - { id: kitchen-timer, quantity: 2 }
          - { id: plant-pot, quantity: 1 }
    - fails: one of each is added
      add:
        shop.cart:
          - { id: bamboo-board, quantity: 1 }
          - { id: kitchen-timer, quantity: 1 }
          - { id: plant-pot, quantity: 1 }
    - fails: the cart is emptied first
      remove: ['shop.cart[*]']
      add: *lines
