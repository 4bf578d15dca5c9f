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
        why: I tap Remove in the row of {{product}}.
      - tap: { button: Remove }
        expect: { heading: Cart }
        why: I confirm the removal in the dialog.
    proof:
      - { heading: Cart }
      - { absent: "{{product}}" }
