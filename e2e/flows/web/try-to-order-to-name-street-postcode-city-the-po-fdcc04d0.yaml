version: 1
kind: run
goal: Try to order to {{name}}, {{street}}, {{postcode}} {{city}}. The postcode must be refused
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
        why: Fill in the address and scroll to find the order button.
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
        expect:
          - { alert: Postcode must be 5 digits }
          - { field: Postcode, invalid: true }
        why: Submit the order, which should be refused for its postcode.
    proof:
      - { heading: Checkout }
      - { field: Postcode, value: "{{postcode}}", invalid: true }
      - { alert: Postcode must be 5 digits }
