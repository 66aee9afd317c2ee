"""The outbox: a request stores mail in the database, and a background job sends it."""
