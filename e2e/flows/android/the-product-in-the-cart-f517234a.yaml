version: 1
kind: see
goal: the {{product}} in the cart
app: com.example.shop
routes:
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    claim: true
    proof:
      - { heading: Cart }
      - { text: "{{product}}", in: Cart }
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    claim: false
    proof:
      - { heading: Cart }
      - { absent: "{{product}}" }
