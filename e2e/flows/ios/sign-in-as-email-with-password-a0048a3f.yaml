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
        why: I fill in the sign-in form and submit it.
      - type: { field: Password, id: password }
        text: "{{password}}"
        expect: { field: Password, value: "•{{*}}" }
      - tap: { button: Sign in, id: sign-in }
        expect: { field: Search products }
    proof:
      - { heading: Corner Shop }
      - { field: Search products, value: "" }
      - { tab: Shop, selected: true }
