"""`fast`: a 9x9 solver built for speed alone. Start with `planes`, which has the layout."""
