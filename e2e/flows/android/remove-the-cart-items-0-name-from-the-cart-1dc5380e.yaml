version: 1
kind: run
goal: Remove the {{cart.items.0.name}} from the cart
app: com.example.shop
routes:
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    steps:
      - tap: { button: Remove, in: "{{cart.items.0.name}}", id: remove }
        expect: { text: "{{cart.items.0.name}} will be removed from your cart." }
        why: I tap Remove in the row of {{cart.items.0.name}}.
      - tap: { button: Remove, id: button1 }
        risk: delete
        expect: { heading: Cart }
        why: I confirm the removal in the dialog.
    proof:
      - { heading: Cart }
      - { absent: "{{cart.items.0.name}}" }
