# yaml-language-server: $schema=../../schema/workflow.schema.json
version: 1
name: fills the cart from a spreadsheet
tags: ['@workflow', '@budget:0.50']
steps:
  - task: add-to-cart
    inputFile: products.csv

  - goal: Open the cart

  - task: cart
    read: true
    outputVariable: cart

  - expect: '{{cart.items.length}} == 2'

  - when: '{{cart.shipping}} > 0'
    then:
      - expect: '{{cart.total}} == 21 + {{cart.shipping}}'
    else:
      - expect: '{{cart.total}} == 21'
