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
        why: Tap Sign out.
      - tap: { button: Sign out }
        expect: { heading: Corner Shop }
        why: Confirm signing out.
    proof:
      - { heading: Corner Shop }
      - { button: Sign in, disabled: false }
