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
        why: I submit the credentials, expecting a refusal.
      - type: { field: Password, id: password }
        text: "{{password}}"
        expect: { field: Password, value: "•{{*}}" }
      - tap: { button: Sign in, id: sign-in }
        expect: { text: Wrong email or password }
    proof:
      - { text: Wrong email or password }
