version: 1
kind: run
goal: Collect the daily bonus
app: com.example.shop
routes:
  - from:
      - { heading: Rewards }
      - { button: Back }
      - { heading: "{{#}} points" }
      - { tab: Settings, selected: true }
    steps:
      - tap: { button: Collect, in: Daily bonus }
        expect: { heading: "{{#}} point{{*}}", is: changed }
        why: I tap Collect in the Daily bonus row.
    proof:
      - { button: Collect, in: [ Daily bonus, "{{#}} points" ], disabled: true }
      - { heading: "{{#}} points" }
