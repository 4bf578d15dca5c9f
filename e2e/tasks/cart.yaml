# yaml-language-server: $schema=../../schema/task.schema.json
- name: add-to-cart
  goal: Add the {{product}} to the cart
  maxSteps: 10

- name: cart
  goal: The cart
  output:
    type: object
    required: [items, shipping, total]
    properties:
      items:
        type: array
        items:
          type: object
          required: [name, quantity, lineTotal]
          properties:
            name: { type: string }
            quantity: { type: number, minimum: 1 }
            lineTotal: { type: number }
      shipping: { type: number, description: 0 when it is free }
      total: { type: number, description: in dollars }
