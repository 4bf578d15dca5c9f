version: 1
kind: run
goal: Sign in as {{email}} with {{password}}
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
        why: Fill in the form and submit it.
      - type: { field: Password, id: password }
        text: "{{password}}"
        expect: { field: Password, value: "•{{*}}" }
      - tap: { button: Sign in, id: sign_in }
        expect: { tab: Shop }
    proof:
      - { heading: Corner Shop }
      - { field: Search products, in: Corner Shop, value: "" }
      - { tab: Shop, selected: true }
