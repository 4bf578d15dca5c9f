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
      - { slider: Monthly budget }
      - { tab: Settings, selected: true }
    steps:
      - tap: { button: Sign out, id: sign-out }
        expect: { dialog: Sign out? }
        why: I tap Sign out and see whether it asks for confirmation.
      - tap: { button: Sign out }
        expect: { heading: Corner Shop }
        why: I confirm signing out in the dialog.
    proof:
      - { heading: Corner Shop }
      - { button: Sign in, disabled: false }
