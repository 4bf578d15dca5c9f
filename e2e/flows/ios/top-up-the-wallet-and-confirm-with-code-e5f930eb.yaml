version: 1
kind: run
goal: Top up the wallet, and confirm with {{code}}
app: com.example.shop
routes:
  - from:
      - { heading: Wallet }
      - { button: Back }
      - { button: "Top up ${{#}}" }
      - { tab: Settings, selected: true }
    steps:
      - tap: { button: "Top up ${{#}}", id: top-up }
        expect: { field: "Digit {{#}}", is: changed }
        why: I tap Top up to reach the confirmation step.
      - enterCode: { text: "{{code}}" }
        risk: pay
        expect: { text: Your wallet was topped up }
        why: I enter the code in the boxes to confirm the top-up.
    proof:
      - { heading: Wallet }
      - { text: Your wallet was topped up }
