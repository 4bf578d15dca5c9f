version: 1
kind: run
goal: Open the cart
output: "{shipping:number,total:number}"
locale: ar-EG
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: ابحث عن منتج }
      - { tab: المتجر, selected: true }
    steps:
      - tap: { tab: السلة, id: tab-cart }
        expect:
          - { tab: السلة, selected: true }
          - { heading: السلة }
        why: I tap the cart tab to open the cart.
    proof:
      - { heading: السلة }
      - { tab: السلة, selected: true }
    read:
      fields:
        shipping: { text: "{{#}} US$", as: number, label: الشحن }
        total: { text: "{{#}} US$", as: number, label: الإجمالي }
