# Drafts from `tasks suggest`, for controls that no recorded flow uses. None has been run.
# Move the ones worth having to your tasks, and add to each goal what must follow: a tap alone proves little.

# The way from "Corner Shop (Sign in)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (Shop)
#   2. agent.run("Open the settings") → Settings
# Unused in: web
- name: settings-dark-mode
  goal: Go to "Corner Shop" > "Settings", then flip the switch "Dark mode"

# The way from "Corner Shop (Sign in)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (Shop)
#   2. agent.run("Open the settings") → Settings
#   3. agent.run("Open \"Delivery day\"") → Delivery day
# Unused in: web
- name: delivery-day-previous-month
  goal: Go to "Corner Shop" > "Settings" > "Delivery day", then tap the button "Previous month"

# The way from "Corner Shop (Sign in)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (Shop)
#   2. agent.run("Open the settings") → Settings
#   3. agent.run("Open \"Delivery day\"") → Delivery day
# Unused in: web
- name: delivery-day-next-month
  goal: Go to "Corner Shop" > "Settings" > "Delivery day", then tap the button "Next month"

# No way there is known, but the goal "a button to add it to the cart" has been there.
#   It may be: agent.run("Open the page of the {{product}}") → {{product}}
# Unused in: web
- name: red-kettle-heart-outline-icon
  goal: Go to "Red Kettle", then tap the button "heart outline icon"

# No way there is known, but the goal "a button to add it to the cart" has been there.
#   It may be: agent.run("Open the page of the {{product}}") → {{product}}
# Unused in: web
- name: red-kettle-decrease-quantity
  goal: Go to "Red Kettle", then tap the button "Decrease quantity"

# No way there is known, but the goal "a button to add it to the cart" has been there.
#   It may be: agent.run("Open the page of the {{product}}") → {{product}}
# Unused in: web
- name: red-kettle-increase-quantity
  goal: Go to "Red Kettle", then tap the button "Increase quantity"

# No way there is known, but the goal "a button to add it to the cart" has been there.
#   It may be: agent.run("Open the page of the {{product}}") → {{product}}
# Unused in: web
- name: red-kettle-add-to-cart
  goal: Go to "Red Kettle", then tap the button "Add to cart"

# The way from "Corner Shop (Sign in)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (Shop)
#   2. agent.run("Open the cart") → Cart
#   3. agent.run("Go to the checkout") → Checkout
# It is also unused on: Delivery day, Support, Gifts, Rewards, Wallet, Red Kettle
# Unused in: web
- name: checkout-back
  goal: Go to "Corner Shop" > "Cart" > "Checkout", then tap the button "Back". "Cart" must show

# The way from "Corner Shop (تسجيل الدخول)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (المتجر)
# Pass the vars: text
# Unused in: web ar-EG
- name: ar-eg-corner-shop-search-text
  goal: Go to "Corner Shop", then type {{text}} into the field "search text"

# The way from "Corner Shop (تسجيل الدخول)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (المتجر)
# Unused in: web ar-EG
- name: ar-eg-corner-shop-المتجر
  goal: Go to "Corner Shop", then open another tab and come back by the tab "المتجر"

# The way from "Corner Shop (Anmelden)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (Laden)
# Pass the vars: text
# Unused in: web de-DE
- name: de-de-corner-shop-search-text
  goal: Go to "Corner Shop", then type {{text}} into the field "search text"

# The way from "Corner Shop (Anmelden)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (Laden)
# Unused in: web de-DE
- name: de-de-corner-shop-laden
  goal: Go to "Corner Shop", then open another tab and come back by the tab "Laden"

# RISKY (pay): the way there (Tap button "Place order") may do what cannot be taken back. Use a test account.
# The way from "Corner Shop (Sign in)":
#   1. agent.run("Sign in as {{email}} with {{password}}") → Corner Shop (Shop)
#   2. agent.run("Open the cart") → Cart
#   3. agent.run("Go to the checkout") → Checkout
#   4. agent.run("Order with express delivery to {{name}}, {{street}}, {{postcode}} {{city}}, {{country}}") → Order placed (pay)
# Unused in: web
- name: risky-order-placed-continue-shopping
  goal: Go to "Corner Shop" > "Cart" > "Checkout" > "Order placed", then tap the button "Continue shopping"

# Written by tasks suggest, which replaces it only while it is unedited (d5aaa4bb364d)
