"""What a server, a bot or a command checks and puts right before it begins."""
