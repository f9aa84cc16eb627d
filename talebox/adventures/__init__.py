"""Adventures: stories with choices, fights and endings. Pure, like `combat`, except for `library`."""
