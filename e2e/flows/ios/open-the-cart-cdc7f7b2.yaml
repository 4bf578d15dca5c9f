version: 1
kind: run
goal: Open the cart
output: "{shipping:number,total:number}"
locale: de-DE
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Produkte suchen }
      - { tab: Laden, selected: true }
    steps:
      - tap: { tab: Warenkorb, id: tab-cart }
        expect:
          - { tab: Warenkorb, selected: true }
          - { heading: Warenkorb }
        why: I tap the Warenkorb tab to open the cart.
    proof:
      - { heading: Warenkorb }
      - { tab: Warenkorb, selected: true }
    read:
      fields:
        shipping: { text: "{{#}} $", as: number, label: Versand }
        total: { text: "{{#}} $", as: number, label: Gesamt }
