version: 1
kind: read
goal: The gift credit
output: "{credit:number}"
app: com.example.shop
routes:
  - from:
      - { heading: Gifts }
      - { button: Navigate up }
      - { field: Code to redeem }
      - { button: Redeem }
      - { button: Send a gift }
      - { tab: Settings, selected: true }
    read:
      fields:
        credit: { text: "${{#}}", as: number, label: Gift credit }
