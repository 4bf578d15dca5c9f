version: 1
kind: run
goal: Raise the quantity of the {{product}} to 3
routes:
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    steps:
      - tap: { button: Increase quantity, in: "{{product}}", id: increase }
        expect: { text: "${{#}}", in: "{{product}}", is: changed }
        why: Quantity is 1, so tap Increase twice.
      - tap: { button: Increase quantity, in: "{{product}}", id: increase }
        expect: { text: "${{#}}", in: "{{product}}", is: changed }
    proof:
      - { heading: "{{product}}" }
      - { text: "3", in: "{{product}}" }
