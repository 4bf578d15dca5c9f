- version: 1
  name: add-one
  goal: Add one
  maxSteps: 5

- version: 1
  name: count
  goal: The count
  output:
    type: object
    required: [count]
    properties:
      count: { type: number }
