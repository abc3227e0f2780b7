"""The routes. Those of `api` are public; the rest are the pages' own, and may change."""
