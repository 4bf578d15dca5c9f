version: 1
kind: run
goal: Raise the quantity of the {{product}} to 3
app: com.example.shop
routes:
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    steps:
      - tap: { button: Increase quantity, in: "{{product}}", id: increase }
        expect: { text: "${{#}}", in: "{{product}}", is: changed }
        why: The quantity is 1, so I tap Increase quantity twice in the row of {{product}}.
      - tap: { button: Increase quantity, in: "{{product}}", id: increase }
        expect: { text: "${{#}}", in: "{{product}}", is: changed }
    proof:
      - { button: "{{product}}", disabled: false }
      - { text: "3", in: "{{product}}" }
