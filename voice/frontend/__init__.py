"""What is done to sound before it is recognised: echo cancelling, and finding speech."""
