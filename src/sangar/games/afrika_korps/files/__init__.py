"""Reading scenarios, maps, unit lists and charts, and the state in a save."""
