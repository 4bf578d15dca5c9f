version: 1
kind: see
goal: Every item has a readable product name, not a code or a placeholder
output: "guardrail of: The cart"
app: com.example.shop
routes:
  - from: []
    claim: true
    judged: { screen: 27a7b2d50d6240db }
