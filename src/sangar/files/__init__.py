"""Reading TOML, JSON and spreadsheets as people save them."""
