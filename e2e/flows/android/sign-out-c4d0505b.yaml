version: 1
kind: run
goal: Sign out
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { picker: Sort products by }
      - { slider: Monthly budget }
    steps:
      - tap: { button: Sign out, id: sign_out }
        expect: { dialog: Sign out? }
        why: Tap Sign out.
      - tap: { button: Sign out, id: button1 }
        expect: { heading: Corner Shop }
        why: Confirm signing out.
    proof:
      - { button: Sign in, disabled: false }
