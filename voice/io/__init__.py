"""Where sound comes from and goes to: microphone, speaker and files."""
