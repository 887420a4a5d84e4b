"""Real servers on loopback, measured beside a bare FastAPI route. docs/performance.md has the method."""
