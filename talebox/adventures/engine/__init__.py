"""Playing an adventure: an order, a state and a journey give a new state, a new journey and events."""
