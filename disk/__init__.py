"""Files on the disk. Any other package may import this one, and it imports none of them."""
