version: 1
kind: see
goal: a "Sign in" button
output: boolean
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Search products }
      - { tab: Shop, selected: true }
    claim: false
    proof:
      - { heading: Corner Shop }
      - { absent: Sign in }
