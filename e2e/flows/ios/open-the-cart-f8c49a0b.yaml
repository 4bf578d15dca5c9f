version: 1
kind: run
goal: Open the cart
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
        why: I tap the Cart tab.
    proof:
      - { heading: Cart }
