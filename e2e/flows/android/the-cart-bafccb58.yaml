version: 1
kind: read
goal: The cart
output: '{items:[{lineTotal:number,name:string,quantity:number}],shipping:number "0 when it is free",total:number "in dollars"}'
app: com.example.shop
routes:
  - from:
      - { heading: Cart }
      - { button: Check out }
      - { tab: Cart, selected: true }
    scroll: true
    read:
      fields:
        items:
          list: Cart
          each:
            fields:
              name: { text: "{{*}}", place: 1 of 3 }
              quantity: { text: "{{#}}", as: number }
              lineTotal: { text: "${{#}}", as: number, place: 2 of 2 }
          lookalikes: 2
        shipping:
          text: "{{*}}"
          as: number
          means:
            Free: 0
          label: Shipping
        total: { text: "${{#}}", as: number, label: Total }
