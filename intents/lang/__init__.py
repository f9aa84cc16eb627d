"""All that belongs to one language, a folder for each."""
