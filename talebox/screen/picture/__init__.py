"""What the children see, beat by beat. No secret reaches it, because it has no field to hold one."""
