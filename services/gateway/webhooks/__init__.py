"""Webhooks: asking for them, and delivering them."""
