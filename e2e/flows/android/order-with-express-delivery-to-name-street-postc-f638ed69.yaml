version: 1
kind: run
goal: Order with express delivery to {{name}}, {{street}}, {{postcode}} {{city}}, {{country}}
output: string "the order number, digits only"
app: com.example.shop
routes:
  - from:
      - { heading: Checkout }
      - { button: Navigate up }
      - { tab: Cart, selected: true }
      - { heading: Address }
      - { field: Full name }
      - { field: Street }
      - { radio: Express +$6.00, checked: false }
    steps:
      - type: { field: Full name, id: address_name }
        text: "{{name}}"
        expect: { field: Full name, value: "{{name}}" }
        why: Fill in the address, pick express, then scroll to find the order button.
      - type: { field: Street, id: address_street }
        text: "{{street}}"
        expect: { field: Street, value: "{{street}}" }
      - type: { field: City, id: address_city }
        text: "{{city}}"
        expect: { field: City, value: "{{city}}" }
      - type: { field: Postcode, id: address_postcode }
        text: "{{postcode}}"
        expect: { field: Postcode, value: "{{postcode}}" }
      - choose: { picker: Country, id: address_country }
        option: "{{country}}"
        expect: { dialog: Country }
      - tap: { button: OK, id: button1 }
        expect:
          - { heading: Checkout }
          - { picker: Country, value: "{{country}}" }
        why: The country is selected; confirm with OK.
      - tap: { radio: Express +$6.00 }
        expect: { radio: Express +$6.00, checked: true }
        why: Pick express and scroll to the order button.
      - tap: { button: Place order, id: place_order }
        expect: { heading: Order placed }
        why: The form is complete, so I place the order.
    proof:
      - { heading: Order placed }
      - { text: "Order #{{#}}" }
    read: { text: "Order #{{#}}", part: 1 }
