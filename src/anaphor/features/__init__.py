"""Features of mentions and of pairs, on arrays, for the neural and the classic scorers alike."""
