"""Users' constraint problems: their models, the tables made of them, and their boards."""
