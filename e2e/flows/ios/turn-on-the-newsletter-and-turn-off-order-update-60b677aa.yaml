version: 1
kind: run
goal: Turn on the newsletter and turn off order updates
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { slider: Monthly budget }
      - { tab: Settings, selected: true }
      - { switch: Newsletter, checked: false }
      - { switch: Order updates, checked: true }
    steps:
      - tap: { switch: Newsletter, id: newsletter }
        expect: { switch: Newsletter, checked: true }
        why: Newsletter is off and Order updates is on, so I toggle both.
      - tap: { switch: Order updates, id: order-updates }
        expect: { switch: Order updates, checked: false }
    proof:
      - { switch: Newsletter, checked: true }
      - { switch: Order updates, checked: false }
