version: 1
kind: run
goal: Send a gift
output: "{code:string}"
routes:
  - from:
      - { heading: Gifts }
      - { button: Back }
      - { field: Code to redeem }
      - { button: Redeem }
      - { button: Send a gift }
      - { tab: Settings, selected: true }
    steps:
      - tap: { button: Send a gift }
        risk: send
        expect: { text: Your gift is ready }
        why: I tap Send a gift and see what it brings.
    proof:
      - { text: Your gift is ready }
      - { text: "GIFT-{{#}}" }
    read:
      fields:
        code: { text: "{{*}}", label: Code for your friend }
