version: 1
kind: run
goal: Order with express delivery to {{name}}, {{street}}, {{postcode}} {{city}}, {{country}}
output: string "the order number, digits only"
routes:
  - from:
      - { heading: Checkout }
      - { button: Back }
      - { tab: Cart, selected: true }
      - { heading: Address }
      - { field: Full name }
      - { field: Street }
      - { radio: "Express +${{#}}", checked: false }
    steps:
      - type: { field: Full name, id: address-name }
        text: "{{name}}"
        expect: { field: Full name, value: "{{name}}" }
        why: Fill in the address and pick the country, then see whether the picker needs confirming.
      - type: { field: Street, id: address-street }
        text: "{{street}}"
        expect: { field: Street, value: "{{street}}" }
      - type: { field: City, id: address-city }
        text: "{{city}}"
        expect: { field: City, value: "{{city}}" }
      - type: { field: Postcode, id: address-postcode }
        text: "{{postcode}}"
        expect: { field: Postcode, value: "{{postcode}}" }
      - choose: { picker: Country, id: address-country }
        option: "{{country}}"
        expect: { radio: "{{country}}" }
      - tap: { button: OK }
        expect:
          - { heading: Checkout }
          - { picker: Country, value: "{{country}}" }
        why: Confirm the chosen country with OK.
      - tap: { radio: "Express +${{#}}" }
        expect: { radio: "Express +${{#}}", checked: true }
        why: Pick express and scroll to find the order button.
      - tap: { button: Place order, id: place-order }
        expect: { heading: Order placed }
        why: The form is complete, so place the order.
    proof:
      - { heading: Order placed }
      - { text: "Order #{{#}}" }
    read: { text: "Order #{{#}}", part: 1 }
