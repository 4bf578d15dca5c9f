version: 1
kind: interruptions
goal: Dismiss interruptions
app: com.example.shop
routes:
  - from:
      - { dialog: “shop” Would Like to Send You Notifications }
      - { button: Don't Allow }
    steps:
      - tap: { button: Don't Allow }
        expect: { dialog: “shop” Would Like to Send You Notifications, is: gone }
