version: 1
kind: run
goal: Remove the {{product}} from the cart
app: com.example.shop
routes:
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    steps:
      - tap: { button: Remove, in: "{{product}}", id: remove }
        expect: { text: "{{product}} will be removed from your cart." }
        why: Tap Remove in the product's row.
      - tap: { button: Remove, id: button1 }
        expect: { heading: Cart }
        why: Confirm the removal.
    proof:
      - { heading: Cart }
      - { absent: "{{product}}" }
