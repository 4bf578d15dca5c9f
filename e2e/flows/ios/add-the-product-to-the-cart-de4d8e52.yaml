version: 1
kind: run
goal: Add the {{product}} to the cart
locale: de-DE
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Produkte suchen }
      - { tab: Laden, selected: true }
    steps:
      - tap: { button: Hinzufügen, in: "{{product}}", id: add }
        expect:
          - { text: "{{#}} item{{*}}" }
          - { toast: In den Warenkorb gelegt }
        why: I tap Hinzufügen in the {{product}} row to add it to the cart.
    proof:
      - { toast: In den Warenkorb gelegt }
      - { text: "{{#}} item{{*}}" }
