version: 1
kind: run
goal: Try to sign in as {{email}} with {{password}}, which must be refused
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Email }
      - { field: Password }
      - { button: Sign in }
    steps:
      - type: { field: Email, id: email }
        text: "{{email}}"
        expect: { field: Email, value: "{{email}}" }
        why: Fill in the form and submit it, expecting a refusal.
      - type: { field: Password, id: password }
        text: "{{password}}"
        expect: { field: Password, value: "•{{*}}" }
      - tap: { button: Sign in, id: sign_in }
        expect: { alert: Wrong email or password }
    proof:
      - { alert: Wrong email or password }
