version: 1
kind: see
goal: a balance of $104.50
app: com.example.shop
routes:
  - from:
      - { heading: Wallet }
      - { button: Navigate up }
      - { button: "Top up ${{#}}" }
      - { tab: Settings, selected: true }
    claim: true
    proof:
      - { text: Balance }
      - { text: $104.50, in: Balance }
