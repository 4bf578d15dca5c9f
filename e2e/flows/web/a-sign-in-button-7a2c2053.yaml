version: 1
kind: see
goal: a "Sign in" button
output: boolean
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    claim: false
    proof:
      - { heading: Corner Shop }
      - { absent: Sign in }
