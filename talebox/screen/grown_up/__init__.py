"""What the grown-up sees besides, and what their taps do."""
