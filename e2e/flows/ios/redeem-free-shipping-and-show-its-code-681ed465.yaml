version: 1
kind: run
goal: Redeem free shipping and show its code
app: com.example.shop
routes:
  - from:
      - { heading: Rewards }
      - { button: Back }
      - { heading: "{{#}} points" }
      - { tab: Settings, selected: true }
    steps:
      - tap: { button: Redeem, in: Free shipping }
        risk: pay
        expect: { button: Redeem, in: Free shipping, is: gone }
        why: I redeem free shipping for 100 points, then look for its code.
      - tap: { button: Show code, in: Free shipping }
        expect: { button: Show code, in: Free shipping, is: gone }
        why: Free shipping is redeemed, so I tap Show code.
    proof:
      - { button: Free shipping, in: 20 points, disabled: false }
      - { text: "Your code is {{*}}", in: [ Free shipping, 20 points ] }
