version: 1
kind: run
goal: Add the {{product}} to the cart
locale: ar-EG
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: ابحث عن منتج }
      - { tab: المتجر, selected: true }
    steps:
      - tap: { button: أضف, in: "{{product}}", id: add }
        expect:
          - { text: "{{#}} item{{*}}" }
          - { toast: أضيف إلى السلة }
        why: I tap the add button in the {{product}} row.
    proof:
      - { toast: أضيف إلى السلة }
      - { text: "{{#}} item{{*}}" }
