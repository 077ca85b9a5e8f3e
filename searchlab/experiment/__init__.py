"""Which runs to make, making them, and storing them."""
