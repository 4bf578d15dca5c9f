version: 1
kind: run
goal: Go to the checkout
app: com.example.shop
routes:
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    steps:
      - tap: { button: Check out, id: check_out }
        expect: { heading: Checkout }
        why: Tap Check out.
    proof:
      - { heading: Checkout }
