"""What the server does and allows: games, seats, bots and limits. Routes call these."""
