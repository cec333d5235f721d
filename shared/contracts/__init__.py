"""Every operation, declared once as a request and a reply."""
