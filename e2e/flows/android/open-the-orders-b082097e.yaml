version: 1
kind: run
goal: Open the orders
output: '[{date:date,lines:[{product:string,quantity:number}],number:string "digits only",status:"Cancelled"|"Delivered"|"Processing"|"Shipped",total:number}]'
app: com.example.shop
routes:
  - from:
      - { heading: Order placed }
      - { heading: "Thank you, Ada" }
      - { button: Continue shopping }
      - { tab: Cart, selected: true }
    steps:
      - tap: { tab: Orders, id: tab_orders }
        expect:
          - { tab: Orders, selected: true }
          - { heading: Orders }
        why: Tap the Orders tab.
    proof:
      - { heading: Orders }
    scroll: true
    read:
      list: Orders
      each:
        fields:
          number: { text: "Order #{{#}}", part: 1 }
          date: { text: "{{*}}", as: date }
          status: { text: "{{*}}" }
          lines:
            list: ""
            each:
              fields:
                product: { text: "{{*}}", except: [ "{{#}} × ${{#}}" ] }
                quantity: { text: "{{#}} × ${{#}}", as: number }
          total: { text: "${{#}}", as: number, label: Total }
