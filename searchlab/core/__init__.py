"""What every layer shares: errors, results, budgets, counters, metrics and the heap."""
