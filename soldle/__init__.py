"""The site: settings, the URL table, and the ways to start it."""
