version: 1
kind: run
goal: Add one
routes:
  - from:
      - { heading: Counter }
      - { button: Add }
    steps:
      - tap: { button: Add }
        expect: { text: "Count: 1" }
        why: This is the next thing to do.
    proof:
      - { text: "Count: 1" }
