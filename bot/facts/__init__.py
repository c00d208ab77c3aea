"""Plain values that every layer shares. The store saves them, and screens show them."""
