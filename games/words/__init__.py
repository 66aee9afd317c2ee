"""Word lists: loading them, changing them, and looking words up."""
