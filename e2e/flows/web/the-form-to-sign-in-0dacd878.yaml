version: 1
kind: see
goal: the form to sign in
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Email }
      - { field: Password }
      - { button: Sign in }
    claim: true
    proof:
      - { heading: Corner Shop }
      - { field: Email, in: Corner Shop, value: "" }
      - { field: Password, in: Corner Shop }
      - { button: Sign in, disabled: false }
