version: 1
kind: run
goal: Add the {{product}} to the cart
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    steps:
      - tap: { button: Add, in: "{{product}}", id: add }
        expect:
          - { text: "{{#}}", in: Cart, is: changed }
          - { toast: Added to cart }
        why: Tap Add in the product's row.
    proof:
      - { toast: Added to cart }
      - { text: "{{#}}", in: Cart }
