version: 1
kind: run
goal: Search for {{query}}
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Search products }
      - { tab: Shop, selected: true }
    steps:
      - type: { field: Search products, id: search }
        text: "{{query}}"
        expect:
          - { field: Search products, value: "{{query}}" }
          - { row: "", is: changed }
        why: Type the query in the search field and submit it.
      - press: { key: enter }
    proof:
      - { field: Search products, in: Clear query, value: "{{query}}" }
      - { button: "{{*}}{{query}}{{*}}", disabled: false }
