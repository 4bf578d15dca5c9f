version: 1
kind: run
goal: Open the cart
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    steps:
      - tap: { tab: Cart, id: tab-cart }
        expect:
          - { tab: Cart, selected: true }
          - { heading: Cart }
        why: Tap the Cart tab.
    proof:
      - { heading: Cart }
