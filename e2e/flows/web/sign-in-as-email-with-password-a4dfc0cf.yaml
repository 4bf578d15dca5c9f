version: 1
kind: run
goal: Sign in as {{email}} with {{password}}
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
        why: Fill in the credentials and tap Sign in.
      - type: { field: Password, id: password }
        text: "{{password}}"
        expect: { field: Password, value: "•{{*}}" }
      - tap: { button: Sign in, id: sign-in }
        expect: { tab: Shop }
    proof:
      - { heading: Corner Shop }
      - { tab: Shop, selected: true }
