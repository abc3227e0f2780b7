"""Reading scenarios and army lists, and the state in a save."""
