version: 1
kind: run
goal: Open the cart
output: "{shipping:number,total:number}"
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Search products }
      - { tab: Shop, selected: true }
    steps:
      - tap: { tab: Cart, id: tab-cart }
        expect:
          - { tab: Cart, selected: true }
          - { heading: Cart }
        why: I tap the Cart tab to open the cart.
    proof:
      - { heading: Cart }
      - { tab: Cart, selected: true }
    read:
      fields:
        shipping: { text: "${{#}}", as: number, label: Shipping }
        total: { text: "${{#}}", as: number, label: Total }
