version: 1
kind: run
goal: Open the rewards
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { tab: Settings, selected: true }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { slider: Monthly budget }
    steps:
      - tap: { button: Rewards }
        expect: { heading: Rewards }
        why: I tap Rewards in Settings to open the rewards.
    proof:
      - { heading: Rewards }
