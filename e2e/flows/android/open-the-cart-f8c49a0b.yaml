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
      - tap: { tab: Cart, id: tab_cart }
        expect:
          - { tab: Cart, selected: true }
          - { heading: Cart }
        why: Tap the Cart tab.
    proof:
      - { heading: Cart }
