version: 1
kind: run
goal: Add the {{product}} to the cart
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Search products }
      - { tab: Shop, selected: true }
    steps:
      - tap: { button: Add, in: "{{product}}", id: add }
        expect:
          - { text: "{{#}} item{{*}}", is: changed }
          - { toast: Added to cart }
        why: I tap Add in the row of {{product}}.
    proof:
      - { toast: Added to cart }
