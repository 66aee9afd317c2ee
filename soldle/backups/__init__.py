"""Backs up and restores a whole site, and copies rows between SQLite and PostgreSQL."""
