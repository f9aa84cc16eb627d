"""The web server: who is let in, and what each route gives."""
