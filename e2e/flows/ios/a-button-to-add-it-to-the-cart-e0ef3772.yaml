version: 1
kind: see
goal: a button to add it to the cart
app: com.example.shop
routes:
  - from:
      - { heading: Red Kettle }
      - { button: Back }
      - { button: heart outline }
      - { button: Decrease quantity }
      - { button: Increase quantity }
      - { button: Add to cart }
    claim: true
    proof:
      - { button: Add to cart, disabled: false }
