version: 1
kind: run
goal: Open the gifts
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
      - tap: { button: Gifts, id: gifts }
        expect: { heading: Gifts }
        why: I tap the Gifts button to open the gifts.
    proof:
      - { heading: Gifts }
