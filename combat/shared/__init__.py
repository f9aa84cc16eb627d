"""What two or more games do alike."""
