version: 1
kind: read
goal: Every product in the list
output: '[{name:string,price:number "in dollars"}]'
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    scroll: true
    read:
      list: Corner Shop
      each:
        fields:
          name: { button: "{{*}}", id: product, except: [ Add, Sold out ] }
          price: { text: "${{#}}", as: number }
