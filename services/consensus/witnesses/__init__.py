"""From documents to the running text of each copy, and how the copies lie against one another."""
