version: 1
name: counts-up
goal: Add one
difficulty: L1
criteria:
  count: { changedBy: 1 }
