version: 1
kind: run
goal: Sign in as {{email}} with {{password}}
locale: de-DE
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
        expect: { field: search text }
    proof:
      - { heading: Corner Shop }
      - { field: search text, value: "" }
      - { tab: Laden, selected: true }
