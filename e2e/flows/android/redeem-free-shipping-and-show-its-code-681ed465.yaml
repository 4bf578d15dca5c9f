version: 1
kind: run
goal: Redeem free shipping and show its code
app: com.example.shop
routes:
  - from:
      - { heading: Rewards }
      - { button: Navigate up }
      - { heading: "{{#}} points" }
      - { tab: Settings, selected: true }
    steps:
      - tap: { button: Redeem, in: Free shipping }
        risk: pay
        expect: { button: Redeem, in: Free shipping, is: gone }
        why: I redeem free shipping for 100 points, then show its code.
      - tap: { button: Show code, in: Free shipping }
        expect: { button: Show code, in: Free shipping, is: gone }
    proof:
      - { text: Free shipping, in: 20 points }
      - { text: "Your code is {{*}}", in: [ Free shipping, 20 points ] }
