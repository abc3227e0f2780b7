"""What every connection and request passes through before it reaches a route."""
