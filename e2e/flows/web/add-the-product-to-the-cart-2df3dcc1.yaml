version: 1
kind: run
goal: Add the {{product}} to the cart
locale: ar-EG
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: المتجر, selected: true }
    steps:
      - tap: { button: أضف, in: "{{product}}", id: add }
        expect:
          - { text: "{{#}}", in: السلة, is: changed }
          - { toast: أضيف إلى السلة }
        why: I tap the add button in the {{product}} row to add it to the cart.
    proof:
      - { toast: أضيف إلى السلة }
      - { text: "{{#}}", in: السلة }
