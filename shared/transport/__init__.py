"""How a request reaches its service."""
