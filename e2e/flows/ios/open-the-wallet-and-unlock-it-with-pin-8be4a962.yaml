version: 1
kind: run
goal: Open the wallet and unlock it with {{pin}}
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { tab: Settings, selected: true }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { slider: Monthly budget }
    steps:
      - tap: { button: Wallet, id: wallet }
        expect: { heading: Wallet }
        why: I open the Wallet to reach its unlock screen.
      - enterCode: { text: "{{pin}}" }
        expect: { text: Account number }
        why: I enter the PIN on the keypad to unlock the wallet.
    proof:
      - { heading: Wallet }
      - { text: Account number }
      - { text: Balance }
