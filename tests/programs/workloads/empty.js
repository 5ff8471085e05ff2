// Does nothing, to show what starting costs.
