version: 1
kind: run
goal: Open the page of the {{product}}
output: '{price:number,stock:number "how many are left"}'
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Search products }
      - { tab: Shop, selected: true }
    steps:
      - tap: { button: "{{product}}", id: product }
        expect: { heading: "{{product}}" }
        why: I tap {{product}} to open its page.
    proof:
      - { heading: "{{product}}" }
    read:
      fields:
        price: { text: "${{#}}", as: number }
        stock: { text: "{{#}} in stock", as: number }
