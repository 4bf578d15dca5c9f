version: 1
kind: see
goal: the form to sign in
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Email }
      - { field: Password }
      - { button: Sign in }
    claim: true
    proof:
      - { field: Email, value: "" }
      - { field: Password }
      - { button: Sign in, disabled: false }
