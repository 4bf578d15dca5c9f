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
        why: Tap Increase quantity twice to take {{product}} from 1 to 3.
      - tap: { button: Increase quantity, in: "{{product}}", id: increase }
        expect: { text: "${{#}}", in: "{{product}}", is: changed }
    proof:
      - { heading: "{{product}}" }
      - { text: "3", in: "{{product}}" }
