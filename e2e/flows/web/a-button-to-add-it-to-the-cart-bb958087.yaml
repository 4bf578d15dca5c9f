version: 1
kind: see
goal: a button to add it to the cart
routes:
  - from:
      - { heading: Red Kettle }
      - { button: Back }
      - { button: heart outline icon }
      - { button: Decrease quantity }
      - { button: Increase quantity }
      - { button: Add to cart }
    claim: true
    proof:
      - { button: Add to cart, disabled: false }
