version: 1
kind: run
goal: Try to order to {{name}}, {{street}}, {{postcode}} {{city}}. The postcode must be refused
app: com.example.shop
routes:
  - from:
      - { heading: Checkout }
      - { button: Navigate up }
      - { tab: Cart, selected: true }
      - { heading: Address }
      - { field: Full name }
      - { field: Street }
    steps:
      - type: { field: Full name, id: address_name }
        text: "{{name}}"
        expect: { field: Full name, value: "{{name}}" }
        why: Fill in the address, then scroll to find the order button.
      - type: { field: Street, id: address_street }
        text: "{{street}}"
        expect: { field: Street, value: "{{street}}" }
      - type: { field: City, id: address_city }
        text: "{{city}}"
        expect: { field: City, value: "{{city}}" }
      - type: { field: Postcode, id: address_postcode }
        text: "{{postcode}}"
        expect: { field: Postcode, value: "{{postcode}}" }
      - tap: { button: Place order, id: place_order }
        expect:
          - { field: Full name }
          - { alert: Postcode must be 5 digits }
        why: Submit the order, which should refuse the postcode.
    proof:
      - { field: Postcode, in: Postcode must be 5 digits, value: "{{postcode}}", invalid: true }
      - { alert: Postcode must be 5 digits }
