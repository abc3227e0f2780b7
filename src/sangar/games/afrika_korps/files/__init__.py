"""Reading scenarios, maps, unit lists and charts."""
