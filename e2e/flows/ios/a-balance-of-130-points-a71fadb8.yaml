version: 1
kind: see
goal: a balance of 130 points
app: com.example.shop
routes:
  - from:
      - { heading: Rewards }
      - { button: Back }
      - { heading: 130 points }
      - { tab: Settings, selected: true }
    claim: true
    proof:
      - { heading: 130 points }
