"""Where adventures join the conversation."""
