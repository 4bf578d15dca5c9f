version: 1
kind: run
goal: Try to sign in as {{email}} with {{password}}, which must be refused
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
        why: Enter the credentials and tap Sign in, expecting a refusal.
      - type: { field: Password, id: password }
        text: "{{password}}"
        expect: { field: Password, value: "•{{*}}" }
      - tap: { button: Sign in, id: sign-in }
        expect: { alert: Wrong email or password }
    proof:
      - { alert: Wrong email or password }
