version: 1
kind: run
goal: Try to order to {{name}}, {{street}}, {{postcode}} {{city}}. The postcode must be refused
app: com.example.shop
routes:
  - from:
      - { heading: Checkout }
      - { button: Back }
      - { tab: Cart, selected: true }
      - { heading: Address }
      - { field: Full name }
      - { field: Street }
    steps:
      - type: { field: Full name, id: address-name }
        text: "{{name}}"
        expect: { field: Full name, value: "{{name}}" }
        why: I fill in the address and scroll down to find the order button.
      - type: { field: Street, id: address-street }
        text: "{{street}}"
        expect: { field: Street, value: "{{street}}" }
      - type: { field: City, id: address-city }
        text: "{{city}}"
        expect: { field: City, value: "{{city}}" }
      - type: { field: Postcode, id: address-postcode }
        text: "{{postcode}}"
        expect: { field: Postcode, value: "{{postcode}}" }
      - tap: { button: Place order, id: place-order }
        expect: { field: Full name }
        why: I hide the keyboard and tap Place order, expecting a postcode refusal.
    proof:
      - { heading: Checkout }
      - { field: Postcode, value: "{{postcode}}" }
      - { text: Postcode must be 5 digits }
