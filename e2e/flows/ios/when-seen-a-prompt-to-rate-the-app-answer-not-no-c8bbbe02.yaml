version: 1
kind: interruptions
goal: 'When seen: a prompt to rate the app. Answer "Not now", and then "No thanks"'
app: com.example.shop
routes:
  - from:
      - { dialog: How are we doing? }
      - { heading: How are we doing? }
      - { text: Rate us in the store. It takes a minute. }
      - { button: Not now }
      - { button: Rate us }
    steps:
      - tap: { button: Not now }
        why: I tap Not now, then look for No thanks.
      - tap: { button: No thanks }
        why: I tap No thanks on the follow-up dialog.
