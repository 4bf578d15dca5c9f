version: 1
kind: interruptions
goal: Dismiss interruptions
locale: de-DE
app: com.example.shop
routes:
  - from:
      - { dialog: Allow shop to send you notifications? }
      - { button: Don't allow }
    steps:
      - tap: { button: Don't allow }
        expect: { dialog: Allow shop to send you notifications?, is: gone }
