"""`report.html`, and the styles that the web page shares with it."""
