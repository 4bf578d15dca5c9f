version: 1
kind: see
goal: a "Sign in" button
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Email }
      - { field: Password }
      - { button: Sign in }
    claim: true
    proof:
      - { button: Sign in, disabled: false }
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    claim: false
    proof:
      - { heading: Corner Shop }
      - { absent: Sign in }
