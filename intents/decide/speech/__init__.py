"""How far a recogniser's hypotheses can be believed."""
