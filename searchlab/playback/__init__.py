"""Recording a search, and the replay page's shell."""
