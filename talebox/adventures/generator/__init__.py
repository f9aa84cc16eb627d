"""Making up an adventure: one plot, filled with ingredients that are held as data."""
