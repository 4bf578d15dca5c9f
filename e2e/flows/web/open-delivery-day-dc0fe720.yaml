version: 1
kind: run
goal: Open "Delivery day"
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { picker: Sort products by }
      - { slider: Monthly budget }
    steps:
      - tap: { button: Delivery day, id: delivery }
        expect: { heading: Delivery day }
        why: I tap the Delivery day button to open it.
    proof:
      - { heading: Delivery day }
