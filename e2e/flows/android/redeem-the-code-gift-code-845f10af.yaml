version: 1
kind: run
goal: Redeem the code {{gift.code}}
app: com.example.shop
routes:
  - from:
      - { heading: Gifts }
      - { button: Navigate up }
      - { field: Code to redeem }
      - { button: Redeem }
      - { button: Send a gift }
      - { tab: Settings, selected: true }
    steps:
      - type: { field: Code to redeem, id: gift_code }
        text: "{{gift.code}}"
        expect: { field: Code to redeem, value: "{{gift.code}}" }
        why: I type the code and tap Redeem.
      - tap: { button: Redeem }
        expect: { text: The gift was added to your credit }
    proof:
      - { text: The gift was added to your credit }
      - { field: Code to redeem, value: "{{gift.code}}" }
