version: 1
kind: run
goal: Order with express delivery to {{name}}, {{street}}, {{postcode}} {{city}}, {{country}}
output: string "the order number, digits only"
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
        why: I fill in the address, pick the country and express delivery, then scroll to find the order button.
      - type: { field: Street, id: address-street }
        text: "{{street}}"
        expect: { field: Street, value: "{{street}}" }
      - type: { field: City, id: address-city }
        text: "{{city}}"
        expect: { field: City, value: "{{city}}" }
      - type: { field: Postcode, id: address-postcode }
        text: "{{postcode}}"
        expect: { field: Postcode, value: "{{postcode}}" }
      - choose: { button: Country, id: address-country }
        option: "{{country}}"
        expect: { button: "{{country}}" }
      - tap: { button: OK }
        expect: { heading: Checkout }
        why: The country is selected, so I confirm with OK.
      - tap: { button: Express +$6.00 }
        expect: { button: Express +$6.00, selected: true }
        why: I pick express delivery and scroll down to find the order button.
      - tap: { button: Place order, id: place-order }
        expect: { heading: Order placed }
        why: The form is complete, so I place the order.
    proof:
      - { heading: Order placed }
      - { text: "Order #{{#}}" }
    read: { text: "Order #{{#}}", part: 1 }
