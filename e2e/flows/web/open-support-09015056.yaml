version: 1
kind: run
goal: Open "Support"
routes:
  - from:
      - { heading: Settings }
      - { tab: Settings, selected: true }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { picker: Sort products by }
    steps:
      - tap: { button: Support }
        expect: { heading: Support }
        why: I tap the Support button to open it.
    proof:
      - { heading: Support }
