version: 1
kind: run
goal: Sign in as {{email}} with {{password}}
locale: de-DE
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: E-Mail }
      - { field: Passwort }
      - { button: Anmelden }
    steps:
      - type: { field: E-Mail, id: email }
        text: "{{email}}"
        expect: { field: E-Mail, value: "{{email}}" }
        why: I fill in the email and password and tap Anmelden to sign in.
      - type: { field: Passwort, id: password }
        text: "{{password}}"
        expect: { field: Passwort, value: "•{{*}}" }
      - tap: { button: Anmelden, id: sign-in }
        expect: { field: Produkte suchen }
    proof:
      - { heading: Corner Shop }
      - { field: Produkte suchen, value: "" }
      - { tab: Laden, selected: true }
