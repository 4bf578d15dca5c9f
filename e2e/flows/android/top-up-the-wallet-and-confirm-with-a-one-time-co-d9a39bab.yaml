version: 1
kind: run
goal: Top up the wallet, and confirm with a one-time code from the tool
app: com.example.shop
routes:
  - from:
      - { heading: Wallet }
      - { button: Navigate up }
      - { button: "Top up ${{#}}" }
      - { tab: Settings, selected: true }
    steps:
      - tap: { button: "Top up ${{#}}", id: top_up }
        expect: { field: "Digit {{#}}" }
        why: I tap the top-up button to start the top-up.
      - call:
          tool: code
          with: {}
        result:
          varies:
            - code
        why: The app has sent a code, so I get it from the tool.
      - enterCode: { text: "{{code}}" }
        risk: pay
        expect: { text: Your wallet was topped up }
        why: I enter the code into the boxes to confirm the top-up.
    proof:
      - { heading: Wallet }
      - { text: Your wallet was topped up }
