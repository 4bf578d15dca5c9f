version: 1
kind: run
goal: Open the page of the {{product}}
output: '{price:number,stock:number "how many are left"}'
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    steps:
      - tap: { button: "{{product}}", id: product }
        expect: { heading: "{{product}}" }
        why: Tap {{product}} to open its page.
    proof:
      - { heading: "{{product}}" }
    read:
      fields:
        price: { text: "${{#}}", as: number }
        stock: { text: "{{#}} in stock", as: number }
