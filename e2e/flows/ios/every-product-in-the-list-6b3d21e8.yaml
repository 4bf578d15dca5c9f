version: 1
kind: read
goal: Every product in the list
output: '[{name:string,price:number "in dollars"}]'
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Search products }
      - { tab: Shop, selected: true }
    scroll: true
    read:
      list: Corner Shop
      each:
        fields:
          name: { button: "{{*}}", id: product, except: [ Add, "${{#}} Sold out" ] }
          price: { text: [ "${{#}}", "${{#}} Sold out" ], as: number }
