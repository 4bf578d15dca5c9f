version: 1
kind: see
goal: a count
routes:
  - from:
      - { heading: Counter }
      - { button: Add }
    claim: true
    proof:
      - { text: "Count: 1" }
