version: 1
kind: run
goal: Open "Delivery day"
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
      - tap: { button: Delivery day, id: delivery }
        expect: { heading: Delivery day }
        why: I tap the Delivery day button to open it.
    proof:
      - { heading: Delivery day }
