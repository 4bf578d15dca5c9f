version: 1
kind: run
goal: Book a delivery for {{day}}
app: com.example.shop
routes:
  - from:
      - { heading: Delivery day }
      - { button: Back }
      - { button: Previous month }
      - { button: Next month }
      - { button: Book delivery }
      - { tab: Settings, selected: true }
    steps:
      - setDate: screen
        value: "{{day}}"
        why: I set the calendar to {{day}} and book the delivery.
      - tap: { button: Book delivery, id: book }
        expect: { text: "Your delivery is booked for {{day}}" }
    proof:
      - { text: "Your delivery is booked for {{day}}" }
