version: 1
kind: read
goal: The cart
output: '{items:[{lineTotal:number,name:string,quantity:number}],shipping:number "0 when it is free",total:number "in dollars"}'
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
              name: { heading: "{{*}}" }
              quantity: { text: "{{#}}", as: number }
              lineTotal: { text: "${{#}}", as: number, place: 2 of 2 }
          lookalikes: 3
        shipping:
          text: "{{*}}"
          as: number
          means:
            Free: 0
          label: Shipping
        total: { text: "${{#}}", as: number, label: Total }
