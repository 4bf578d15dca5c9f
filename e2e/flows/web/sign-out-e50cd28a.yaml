version: 1
kind: run
goal: Sign out
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { picker: Sort products by }
      - { slider: Monthly budget }
    steps:
      - tap: { button: Sign out, id: sign-out }
        expect: { dialog: Sign out? }
        why: I tap Sign out and see whether it asks to confirm.
      - tap: { button: Sign out }
        expect: { heading: Corner Shop }
        why: I confirm the sign-out.
    proof:
      - { heading: Corner Shop }
      - { button: Sign in, disabled: false }
