version: 1
kind: see
goal: the message "Postcode must be 5 digits"
app: com.example.shop
routes:
  - from:
      - { heading: Checkout }
      - { button: Navigate up }
      - { tab: Cart, selected: true }
      - { heading: Address }
      - { field: Full name }
      - { field: Street }
    claim: true
    proof:
      - { alert: Postcode must be 5 digits }
