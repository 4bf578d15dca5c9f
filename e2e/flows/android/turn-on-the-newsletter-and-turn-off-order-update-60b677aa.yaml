version: 1
kind: run
goal: Turn on the newsletter and turn off order updates
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { picker: Sort products by }
      - { slider: Monthly budget }
      - { switch: Newsletter, checked: false }
      - { switch: Order updates, checked: true }
    steps:
      - tap: { switch: Newsletter, id: newsletter }
        expect: { switch: Newsletter, checked: true }
        why: Toggle both switches.
      - tap: { switch: Order updates, id: order_updates }
        expect: { switch: Order updates, checked: false }
    proof:
      - { switch: Newsletter, checked: true }
      - { switch: Order updates, checked: false }
