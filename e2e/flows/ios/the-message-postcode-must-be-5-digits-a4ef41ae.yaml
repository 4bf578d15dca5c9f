version: 1
kind: see
goal: the message "Postcode must be 5 digits"
app: com.example.shop
routes:
  - from:
      - { heading: Checkout }
      - { button: Back }
      - { tab: Cart, selected: true }
      - { heading: Address }
      - { field: Full name }
      - { field: Street }
    claim: true
    proof:
      - { text: Postcode must be 5 digits }
